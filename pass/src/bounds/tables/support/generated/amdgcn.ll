; Made from ../support.c by `cargo xtask support`. Do not edit.

@__devsan_state = external addrspace(1) global { { { i64, i32, i32, i64, i64, i64, i64 }, { i64, i64, i64, i32, i32 }, { [64 x i32], [64 x i32], i32, i32 }, [64 x { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }] }, { i64, i64, i64 }, { i64, i64, i64 } }, align 16
@__devsan_marks = external addrspace(1) global [0 x i8], align 1
@__devsan_pieces = external addrspace(1) global [0 x { i64, i64, i64, i64 }], align 32
@__devsan_hints = internal addrspace(1) global [1024 x i32] zeroinitializer, align 4
@__devsan_memos = internal addrspace(1) global [256 x [2 x i64]] zeroinitializer, align 8

define <2 x i64> @__devsan_bounds(i64 %root, i64 %launch) #0 {
entry:
  %0 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %cmp = icmp eq i64 %0, 0
  br i1 %cmp, label %if.end29, label %if.then, !prof !1

if.then:
  %shr = lshr i64 %root, 4
  %mul = mul i64 %shr, 2654435761
  %shr3 = lshr i64 %mul, 20
  %1 = inttoptr i64 %0 to ptr addrspace(1)
  %starts = getelementptr i8, ptr addrspace(1) %1, i64 512
  %idxprom = and i64 %shr3, 4095
  %arrayidx = getelementptr i32, ptr addrspace(1) %starts, i64 %idxprom
  %2 = load i32, ptr addrspace(1) %arrayidx, align 4, !invariant.load !{}
  %conv5 = zext i32 %2 to i64
  %add = add i64 %0, %conv5
  %3 = inttoptr i64 %add to ptr addrspace(1)
  %start = getelementptr i8, ptr addrspace(1) %3, i64 8
  %4 = load i64, ptr addrspace(1) %start, align 8, !invariant.load !{}
  %sub = sub i64 %root, %4
  %vecinit = insertelement <2 x i64> poison, i64 %sub, i64 0
  %size = getelementptr i8, ptr addrspace(1) %3, i64 16
  %5 = load i64, ptr addrspace(1) %size, align 8, !invariant.load !{}
  %vecinit6 = insertelement <2 x i64> %vecinit, i64 %5, i64 1
  %6 = load i64, ptr addrspace(1) %3, align 8, !invariant.load !{}
  %cmp7 = icmp ne i64 %6, %root
  %born = getelementptr i8, ptr addrspace(1) %3, i64 24
  %7 = load i64, ptr addrspace(1) %born, align 8, !invariant.load !{}
  %cmp9 = icmp ugt i64 %7, %launch
  %died = getelementptr i8, ptr addrspace(1) %3, i64 32
  %8 = load i64, ptr addrspace(1) %died, align 8, !invariant.load !{}
  %cmp12 = icmp uge i64 %launch, %8
  %and2012.not14 = or i1 %cmp7, %cmp9
  %and2313.not = or i1 %and2012.not14, %cmp12
  br i1 %and2313.not, label %if.end29, label %return, !prof !1

if.end29:
  %call = call <2 x i64> @__devsan_search(i64 %root, i64 %launch) #4
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %call, %if.end29 ], [ %vecinit6, %if.then ]
  ret <2 x i64> %retval.0
}

define internal <2 x i64> @__devsan_search(i64 %root, i64 %launch) #1 {
entry:
  %cmp = icmp ult i64 %root, 4096
  br i1 %cmp, label %if.then, label %if.end

if.then:
  %vecinit1 = insertelement <2 x i64> <i64 poison, i64 0>, i64 %root, i64 0
  br label %return

if.end:
  %0 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %tobool.not = icmp eq i64 %0, 0
  br i1 %tobool.not, label %cond.end, label %for.cond.i

for.cond.i:
  %tree.0.i = phi i32 [ %inc.i, %for.inc.i ], [ 0, %if.end ]
  %cmp.i = icmp samesign ult i32 %tree.0.i, 3
  br i1 %cmp.i, label %for.body.i, label %cond.end

for.body.i:
  %1 = inttoptr i64 %0 to ptr addrspace(1)
  %trees.i = getelementptr i8, ptr addrspace(1) %1, i64 64
  %idxprom.i = zext nneg i32 %tree.0.i to i64
  %arrayidx.i = getelementptr i32, ptr addrspace(1) %trees.i, i64 %idxprom.i
  %2 = load i32, ptr addrspace(1) %arrayidx.i, align 4, !invariant.load !{}
  br label %for.cond1.i

for.cond1.i:
  %link.0.i = phi i32 [ %2, %for.body.i ], [ %cond.i, %cond.end.i ]
  %shift.0.i = phi i32 [ 49, %for.body.i ], [ %sub.i, %cond.end.i ]
  %and.i = and i32 %link.0.i, 1
  %tobool.i.not = icmp eq i32 %and.i, 0
  br i1 %tobool.i.not, label %for.end.i, label %for.body2.i

for.body2.i:
  %sub.i = add i32 %shift.0.i, -7
  %cmp3.i = icmp slt i32 %sub.i, 0
  br i1 %cmp3.i, label %cond.end.i, label %cond.false.i

cond.false.i:
  %sub.i30 = add nsw i32 %link.0.i, -1
  %sh_prom.i = zext nneg i32 %sub.i to i64
  %shr.i31 = lshr i64 %root, %sh_prom.i
  %conv.i32 = trunc i64 %shr.i31 to i32
  %and.i33 = shl i32 %conv.i32, 2
  %mul.i34 = and i32 %and.i33, 508
  %add.i35 = add i32 %sub.i30, %mul.i34
  %conv.i = zext i32 %add.i35 to i64
  %add.i = add i64 %0, %conv.i
  %3 = inttoptr i64 %add.i to ptr addrspace(1)
  %4 = load i32, ptr addrspace(1) %3, align 4, !invariant.load !{}
  br label %cond.end.i

cond.end.i:
  %cond.i = phi i32 [ %4, %cond.false.i ], [ 0, %for.body2.i ]
  br label %for.cond1.i, !llvm.loop !2

for.end.i:
  %tobool4.i.not = icmp eq i32 %link.0.i, 0
  br i1 %tobool4.i.not, label %for.inc.i, label %land.lhs.true.i

land.lhs.true.i:
  %conv5.i = zext i32 %link.0.i to i64
  %add6.i = add i64 %0, %conv5.i
  %5 = inttoptr i64 %add6.i to ptr addrspace(1)
  %6 = load i64, ptr addrspace(1) %5, align 8, !invariant.load !{}
  %sub7.i = sub i64 %root, %6
  %reach.i = getelementptr i8, ptr addrspace(1) %5, i64 40
  %7 = load i64, ptr addrspace(1) %reach.i, align 8, !invariant.load !{}
  %cmp10.i = icmp ult i64 %sub7.i, %7
  br i1 %cmp10.i, label %cond.end, label %for.inc.i

for.inc.i:
  %inc.i = add nuw nsw i32 %tree.0.i, 1
  br label %for.cond.i, !llvm.loop !4

cond.end:
  %cond = phi i32 [ 0, %if.end ], [ %link.0.i, %land.lhs.true.i ], [ 0, %for.cond.i ]
  %tobool2.not = icmp eq i32 %cond, 0
  br i1 %tobool2.not, label %if.else, label %if.then3

if.then3:
  %conv = zext i32 %cond to i64
  %add = add i64 %0, %conv
  %8 = inttoptr i64 %add to ptr addrspace(1)
  %start = getelementptr i8, ptr addrspace(1) %8, i64 8
  %9 = load i64, ptr addrspace(1) %start, align 8, !invariant.load !{}
  %sub = sub i64 %root, %9
  %size5 = getelementptr i8, ptr addrspace(1) %8, i64 16
  %10 = load i64, ptr addrspace(1) %size5, align 8, !invariant.load !{}
  %cmp6 = icmp ugt i64 %sub, %10
  br i1 %cmp6, label %land.rhs, label %land.lhs.true

land.rhs:
  %11 = load i64, ptr addrspace(1) %8, align 8, !invariant.load !{}
  %cmp8.not = icmp eq i64 %11, %root
  br i1 %cmp8.not, label %land.lhs.true, label %if.end38

land.lhs.true:
  %born = getelementptr i8, ptr addrspace(1) %8, i64 24
  %12 = load i64, ptr addrspace(1) %born, align 8, !invariant.load !{}
  %cmp10.not = icmp ugt i64 %12, %launch
  br i1 %cmp10.not, label %if.end38, label %if.then12

if.then12:
  %vecinit14 = insertelement <2 x i64> poison, i64 %sub, i64 0
  %died = getelementptr i8, ptr addrspace(1) %8, i64 32
  %13 = load i64, ptr addrspace(1) %died, align 8, !invariant.load !{}
  %cmp15 = icmp ult i64 %launch, %13
  %. = select i1 %cmp15, i64 %10, i64 0
  %vecinit21 = insertelement <2 x i64> %vecinit14, i64 %., i64 1
  br label %return

if.else:
  %14 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i21 = sub i64 %root, %14
  %15 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i22 = icmp ult i64 %sub.i21, %15
  br i1 %cmp.i22, label %if.then24, label %if.end38

if.then24:
  %mul.i = mul i64 %root, 2654435761
  %shr.i = lshr i64 %mul.i, 22
  %idxprom.i24 = and i64 %shr.i, 1023
  %arrayidx.i25 = getelementptr i32, ptr addrspace(1) @__devsan_hints, i64 %idxprom.i24
  %16 = load i32, ptr addrspace(1) %arrayidx.i25, align 4
  %idxprom1.i = zext i32 %16 to i64
  %arrayidx2.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom1.i
  %17 = load i64, ptr addrspace(1) %arrayidx2.i, align 8, !invariant.load !{}
  %cmp.i26.not = icmp ult i64 %root, %17
  br i1 %cmp.i26.not, label %if.end.i, label %land.lhs.true.i29

land.lhs.true.i29:
  %arrayidx5.i = getelementptr i8, ptr addrspace(1) %arrayidx2.i, i64 32
  %18 = load i64, ptr addrspace(1) %arrayidx5.i, align 8, !invariant.load !{}
  %cmp7.i = icmp ult i64 %root, %18
  br i1 %cmp7.i, label %find_root.exit, label %if.end.i

if.end.i:
  %19 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %19, %if.end.i ], [ %sub.i36, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end.i ], [ %add.low.0.i, %do.body.i ]
  %div.i41 = lshr i32 %left.0.i, 1
  %sub.i36 = sub i32 %left.0.i, %div.i41
  %add.i37 = add i32 %low.0.i, %div.i41
  %idxprom.i38 = zext i32 %add.i37 to i64
  %arrayidx.i39 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i38
  %20 = load i64, ptr addrspace(1) %arrayidx.i39, align 32, !invariant.load !{}
  %cmp.i40.not = icmp ugt i64 %20, %root
  %add.low.0.i = select i1 %cmp.i40.not, i32 %low.0.i, i32 %add.i37
  %cmp1.i = icmp ugt i32 %sub.i36, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  store i32 %add.low.0.i, ptr addrspace(1) %arrayidx.i25, align 4
  br label %find_root.exit

find_root.exit:
  %retval.0.i28 = phi i32 [ %add.low.0.i, %find.exit ], [ %16, %land.lhs.true.i29 ]
  %idxprom = zext i32 %retval.0.i28 to i64
  %arrayidx = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom
  %size26 = getelementptr i8, ptr addrspace(1) %arrayidx, i64 16
  %21 = load i64, ptr addrspace(1) %size26, align 8, !invariant.load !{}
  %cmp27.not = icmp eq i64 %21, -1
  br i1 %cmp27.not, label %if.end38, label %if.then29

if.then29:
  %start31 = getelementptr i8, ptr addrspace(1) %arrayidx, i64 8
  %22 = load i64, ptr addrspace(1) %start31, align 8, !invariant.load !{}
  %sub32 = sub i64 %root, %22
  %vecinit33 = insertelement <2 x i64> poison, i64 %sub32, i64 0
  %vecinit35 = insertelement <2 x i64> %vecinit33, i64 %21, i64 1
  br label %return

if.end38:
  %and = and i64 %root, 255
  %or = or disjoint i64 %and, -9223372036854775808
  %vecinit41 = insertelement <2 x i64> <i64 poison, i64 -1>, i64 %or, i64 0
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit1, %if.then ], [ %vecinit41, %if.end38 ], [ %vecinit21, %if.then12 ], [ %vecinit35, %if.then29 ]
  ret <2 x i64> %retval.0
}

define i32 @__devsan_report(ptr addrspace(5) %frame) #2 {
entry:
  %arrayidx.i24 = getelementptr i8, ptr addrspace(5) %frame, i32 8
  %arrayidx1.i25 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %0 = load volatile i32, ptr addrspace(5) %arrayidx1.i25, align 4
  %cmp.i27 = icmp ugt i32 %0, -131073
  br i1 %cmp.i27, label %cond.true.i, label %cond.false.i

cond.true.i:
  %1 = load volatile i32, ptr addrspace(5) %arrayidx1.i25, align 4
  br label %key_of.exit

cond.false.i:
  %2 = load volatile i32, ptr addrspace(5) %arrayidx.i24, align 4
  %cmp.i5 = icmp eq i32 %2, 0
  br i1 %cmp.i5, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %3 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i32 16
  %4 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i = sub i32 %3, %4
  br label %key_of.exit

cond.false9.i:
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i24, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %1, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %5, %cond.false9.i ]
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i32 48
  %7 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i = and i32 %7, 16777215
  %add.i = add i32 %6, %and.i
  %mul.i = mul i32 %add.i, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i ]
  %idxprom.i = sext i32 %slot.0.i to i64
  %arrayidx.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i
  %8 = load volatile i32, ptr addrspace(1) %arrayidx.i, align 4
  %cmp.i1 = icmp eq i32 %8, 0
  br i1 %cmp.i1, label %if.then.i2, label %if.end.i

if.then.i2:
  %9 = cmpxchg ptr addrspace(1) %arrayidx.i, i32 %8, i32 %.xor.i monotonic monotonic, align 4
  %10 = extractvalue { i32, i1 } %9, 0
  br label %if.end.i

if.end.i:
  %owner.0.i = phi i32 [ %10, %if.then.i2 ], [ %8, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i33 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i33, label %if.else.i, label %if.then9.i

if.then9.i:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i
  %11 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i17 = icmp sgt i32 %11, -1
  br i1 %cmp.i17, label %if.then.i19, label %count.exit

if.then.i19:
  %12 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %13 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i20 = icmp sgt i32 %13, -1
  br i1 %cmp.i20, label %if.then.i22, label %claim.exit

if.then.i22:
  %14 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i22 ]
  %cmp.i = icmp sgt i32 %retval.0.i, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %15 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i8.not = icmp eq i64 %15, 0
  %16 = inttoptr i64 %15 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i8.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %16
  %idxprom.i9 = zext nneg i32 %retval.0.i to i64
  %arrayidx.i10 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i9
  br label %do.body.i

do.body.i:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i12, %do.body.i ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i11 = getelementptr i64, ptr addrspace(5) %frame, i32 %word.0.i
  %17 = load volatile i64, ptr addrspace(5) %arrayidx2.i11, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %17, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i12 = add i32 %word.0.i, 1
  %cmp.i13 = icmp slt i32 %inc.i12, 6
  br i1 %cmp.i13, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %18 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i15 = and i32 %18, 16777215
  %cmp7.i16 = icmp eq i32 %and.i15, 16777215
  %.and.i = select i1 %cmp7.i16, i32 -1, i32 %and.i15
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %19 = call i32 @llvm.amdgcn.workgroup.id.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 56
  store volatile i32 %19, ptr addrspace(1) %block.i, align 8
  %20 = call i32 @llvm.amdgcn.workgroup.id.y()
  %arrayidx2.i29 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 60
  store volatile i32 %20, ptr addrspace(1) %arrayidx2.i29, align 4
  %21 = call i32 @llvm.amdgcn.workgroup.id.z()
  %arrayidx4.i30 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 64
  store volatile i32 %21, ptr addrspace(1) %arrayidx4.i30, align 8
  %22 = call i32 @llvm.amdgcn.workitem.id.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 68
  store volatile i32 %22, ptr addrspace(1) %thread.i, align 4
  %23 = call i32 @llvm.amdgcn.workitem.id.y()
  %arrayidx7.i32 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 72
  store volatile i32 %23, ptr addrspace(1) %arrayidx7.i32, align 4
  %24 = call i32 @llvm.amdgcn.workitem.id.z()
  %arrayidx9.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 76
  store volatile i32 %24, ptr addrspace(1) %arrayidx9.i, align 4
  fence seq_cst
  store volatile i32 1, ptr addrspace(1) %arrayidx.i10, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %25 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  ret i32 %25
}

define i32 @__devsan_report_granted(ptr addrspace(5) %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr addrspace(5) %frame, i32 24
  %0 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr addrspace(5) %frame, i32 16
  %1 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %2 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i50 = icmp ugt i64 %1, %2
  br i1 %cmp.i50, label %if.end11.i, label %if.end.i51

if.end.i51:
  %3 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i52 = sub i64 %3, %1
  %arrayidx.i53 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %4 = load volatile i64, ptr addrspace(5) %arrayidx.i53, align 8
  %cmp1.i.not = icmp ugt i64 %4, %sub.i52
  br i1 %cmp1.i.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i55 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i55, align 4
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i59 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i59
  %sub.i60 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i60
  %tobool.i61.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i61.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i38 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %7 = load volatile i32, ptr addrspace(5) %arrayidx1.i38, align 4
  %cmp.i40 = icmp ugt i32 %7, -131073
  br i1 %cmp.i40, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr addrspace(5) %arrayidx1.i38, align 4
  %and.i64 = and i32 %8, -61441
  %or.i65 = or disjoint i32 %and.i64, 24576
  store volatile i32 %or.i65, ptr addrspace(5) %arrayidx1.i38, align 4
  br label %cond.false

if.end11.i:
  %arrayidx.i41 = getelementptr i8, ptr addrspace(5) %frame, i32 8
  %arrayidx1.i42 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %9 = load volatile i32, ptr addrspace(5) %arrayidx1.i42, align 4
  %cmp.i44 = icmp ugt i32 %9, -131073
  br i1 %cmp.i44, label %if.then22.i, label %if.end62.i

if.then22.i:
  %10 = load volatile i32, ptr addrspace(5) %arrayidx1.i42, align 4
  %11 = and i32 %10, 61440
  %cmp28.i = icmp samesign ult i32 %11, 28672
  br i1 %cmp28.i, label %if.then29.i, label %if.end35.i

if.then29.i:
  %12 = load volatile i32, ptr addrspace(5) %arrayidx1.i42, align 4
  %13 = and i32 %12, 61440
  %cmp31.i = icmp eq i32 %13, 8192
  br i1 %cmp31.i, label %land.rhs.i, label %cond.false

land.rhs.i:
  %arrayidx33.i = getelementptr i8, ptr addrspace(5) %frame, i32 44
  %14 = load volatile i32, ptr addrspace(5) %arrayidx33.i, align 4
  %15 = add i32 %14, -1
  %cmp34.i = icmp ult i32 %15, -2
  br label %is_excused.exit

if.end35.i:
  %16 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %tobool.i75.not = icmp eq i64 %16, 0
  br i1 %tobool.i75.not, label %cond.end, label %if.end.i79

if.end.i79:
  %arrayidx.i80 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %17 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %shr.i81 = lshr i64 %17, 21
  %conv.i82 = trunc i64 %shr.i81 to i32
  %mul.i116 = mul i32 %conv.i82, -1640531535
  %18 = load volatile i32, ptr addrspace(5) %arrayidx.i41, align 4
  %add.i119 = add i32 %mul.i116, %18
  %mul2.i = mul i32 %add.i119, -1640531535
  %19 = load volatile i32, ptr addrspace(5) %arrayidx1.i42, align 4
  %add5.i = add i32 %mul2.i, %19
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i122 = getelementptr i8, ptr addrspace(5) %frame, i32 48
  %20 = load volatile i64, ptr addrspace(5) %arrayidx7.i122, align 8
  %shr.i123 = lshr i64 %20, 24
  %conv.i124 = trunc i64 %shr.i123 to i32
  %add8.i = add i32 %mul6.i, %conv.i124
  %mul9.i = mul i32 %add8.i, -1640531535
  %21 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i125.not = icmp eq i64 %21, 0
  br i1 %tobool.i125.not, label %choose_memo.exit, label %cond.true.i128

cond.true.i128:
  %22 = inttoptr i64 %21 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %22, i64 80
  %23 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i126 = phi i32 [ %23, %cond.true.i128 ], [ 0, %if.end.i79 ]
  %add10.i = add i32 %mul9.i, %cond.i126
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr addrspace(5) %frame, i32 72
  store volatile i32 %mul11.i, ptr addrspace(5) %arrayidx12.i, align 4
  %24 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr3.i = lshr i32 %24, 24
  %idxprom.i85 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i86 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i85
  %arrayidx5.i87 = getelementptr i8, ptr addrspace(1) %arrayidx4.i86, i64 8
  %25 = load volatile i64, ptr addrspace(1) %arrayidx5.i87, align 8
  %arrayidx6.i = getelementptr i8, ptr addrspace(5) %frame, i32 56
  store volatile i64 %25, ptr addrspace(5) %arrayidx6.i, align 8
  %26 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr9.i = lshr i32 %26, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom10.i
  %27 = load volatile i64, ptr addrspace(1) %arrayidx11.i, align 8
  %28 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv15.i = zext i32 %28 to i64
  %shl.i89 = shl nuw i64 %conv15.i, 32
  %sub.i90 = sub i64 %27, %shl.i89
  %arrayidx16.i91 = getelementptr i8, ptr addrspace(5) %frame, i32 64
  store volatile i64 %sub.i90, ptr addrspace(5) %arrayidx16.i91, align 8
  %29 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %30 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %sub19.i = sub i64 %29, %30
  %31 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %31
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %32 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i = sub i64 %32, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %33 = load volatile i64, ptr addrspace(5) %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %33, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %34 = load volatile i32, ptr addrspace(5) %arrayidx.i80, align 4
  %35 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i = and i32 %35, 7
  %notmask224 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask224, -1
  %and4.i.i = and i32 %34, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %cond.end, label %if.end26.i

if.end26.i:
  %36 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %37 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul.i92 = mul i32 %37, -1640531535
  %add.i93 = add i32 %36, %mul.i92
  %arrayidx32.i94 = getelementptr i8, ptr addrspace(5) %frame, i32 4
  %38 = load volatile i32, ptr addrspace(5) %arrayidx32.i94, align 4
  %or.i95 = or i32 %38, 1
  %add33.i = add i32 %add.i93, %or.i95
  store volatile i32 %add33.i, ptr addrspace(5) %arrayidx12.i, align 4
  %39 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr38.i = lshr i32 %39, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr addrspace(1) %arrayidx40.i, i64 8
  %40 = load volatile i64, ptr addrspace(1) %arrayidx41.i, align 8
  store volatile i64 %40, ptr addrspace(5) %arrayidx16.i91, align 8
  %41 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr45.i = lshr i32 %41, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom46.i
  %42 = load volatile i64, ptr addrspace(1) %arrayidx47.i, align 8
  %43 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv51.i = zext i32 %43 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %42, %shl52.i
  store volatile i64 %sub53.i, ptr addrspace(5) %arrayidx6.i, align 8
  %44 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %45 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %cmp.i96.not = icmp eq i64 %44, %45
  br i1 %cmp.i96.not, label %lor.lhs.false.i97, label %if.then63.i

lor.lhs.false.i97:
  %arrayidx59.i = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %46 = load volatile i32, ptr addrspace(5) %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %46, -65537
  br i1 %cmp61.i.not, label %if.end135.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i130 = getelementptr i8, ptr addrspace(5) %frame, i32 76
  store volatile i32 0, ptr addrspace(5) %arrayidx1.i130, align 4
  br label %for.cond.i131

for.cond.i131:
  %47 = load volatile i32, ptr addrspace(5) %arrayidx1.i130, align 4
  %cmp.i134 = icmp ult i32 %47, 4
  br i1 %cmp.i134, label %for.body.i, label %for.end.i

for.body.i:
  %48 = load volatile i32, ptr addrspace(5) %arrayidx1.i130, align 4
  %and.i138 = and i32 %48, 1
  %tobool.i139.not = icmp eq i32 %and.i138, 0
  br i1 %tobool.i139.not, label %for.inc.i, label %cond.true.i153

cond.true.i153:
  %49 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  store volatile i64 %49, ptr addrspace(5) %arrayidx6.i, align 8
  br label %for.cond.i155

for.cond.i155:
  %link.0.i = phi i32 [ 0, %cond.true.i153 ], [ %spec.select17.i, %for.end.i167 ]
  %tree.addr.0.i = phi i32 [ 1, %cond.true.i153 ], [ %inc.i171, %for.end.i167 ]
  %tobool.i156.not = icmp eq i32 %link.0.i, 0
  %cmp.i157 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i158 = select i1 %tobool.i156.not, i1 %cmp.i157, i1 false
  br i1 %spec.select.i158, label %for.body.i162, label %for.cond18.i

for.body.i162:
  %50 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i163 = shl nuw nsw i32 %tree.addr.0.i, 2
  %51 = or disjoint i32 %mul.i163, 64
  %add.i165 = zext nneg i32 %51 to i64
  %add1.i = add i64 %50, %add.i165
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i162 ], [ %add8.i180, %cond.end.i178 ]
  %shift.0.i = phi i32 [ 49, %for.body.i162 ], [ %sub.i172, %cond.end.i178 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i166 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i166, 0
  br i1 %tobool3.i.not, label %for.end.i167, label %for.body4.i

for.body4.i:
  %sub.i172 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i172, 0
  br i1 %cmp5.i, label %cond.end.i178, label %cond.false.i173

cond.false.i173:
  %52 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i175 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i172 to i64
  %shr.i.i = lshr i64 %52, %sh_prom.i.i
  %conv.i.i = trunc i64 %shr.i.i to i32
  %and.i.i176 = shl i32 %conv.i.i, 2
  %mul.i.i = and i32 %and.i.i176, 508
  %add.i.i177 = add i32 %sub.i.i175, %mul.i.i
  %53 = zext i32 %add.i.i177 to i64
  br label %cond.end.i178

cond.end.i178:
  %cond.i179 = phi i64 [ %53, %cond.false.i173 ], [ 0, %for.body4.i ]
  %54 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add8.i180 = add i64 %54, %cond.i179
  br label %for.cond2.i, !llvm.loop !7

for.end.i167:
  %55 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i168 = add i64 %55, %conv9.i
  %56 = inttoptr i64 %add10.i168 to ptr addrspace(1)
  %57 = load volatile i64, ptr addrspace(1) %56, align 8
  %58 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub12.i = sub i64 %58, %57
  %59 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %59, %conv9.i
  %60 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i170 = getelementptr i8, ptr addrspace(1) %60, i64 40
  %61 = load volatile i64, ptr addrspace(1) %reach.i170, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %61
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i171 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i155, !llvm.loop !8

for.cond18.i:
  %word.0.i159 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i155 ]
  %cmp19.i = icmp slt i32 %word.0.i159, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %62 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i159, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %62, %conv24.i
  %63 = inttoptr i64 %add25.i to ptr addrspace(1)
  %64 = load volatile i64, ptr addrspace(1) %63, align 8
  %65 = getelementptr i64, ptr addrspace(5) %frame, i32 %word.0.i159
  %arrayidx27.i161 = getelementptr i8, ptr addrspace(5) %65, i32 80
  store volatile i64 %64, ptr addrspace(5) %arrayidx27.i161, align 8
  %inc29.i = add i32 %word.0.i159, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %66 = load volatile i32, ptr addrspace(5) %arrayidx1.i130, align 4
  %and19.i = and i32 %66, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %67 = load volatile i64, ptr addrspace(5) %arrayidx.i41, align 8
  store volatile i64 %67, ptr addrspace(5) %arrayidx16.i91, align 8
  %reach.i182 = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %68 = load volatile i64, ptr addrspace(5) %reach.i182, align 8
  %tobool.i183.not = icmp eq i64 %68, 0
  br i1 %tobool.i183.not, label %judge_inner.exit, label %lor.lhs.false.i185

lor.lhs.false.i185:
  %born.i = getelementptr i8, ptr addrspace(5) %frame, i32 104
  %69 = load volatile i64, ptr addrspace(5) %born.i, align 8
  %70 = load volatile i64, ptr addrspace(5) %arrayidx7.i122, align 8
  %cmp.i203 = icmp ugt i64 %69, %70
  br i1 %cmp.i203, label %judge_inner.exit, label %if.end.i186

if.end.i186:
  %arrayidx1.i13.i = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %71 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %72 = and i32 %71, 61440
  %cmp.i188 = icmp eq i32 %72, 32768
  %died.i = getelementptr i8, ptr addrspace(5) %frame, i32 112
  %73 = load volatile i64, ptr addrspace(5) %died.i, align 8
  %74 = load volatile i64, ptr addrspace(5) %arrayidx7.i122, align 8
  %cmp.i206.not = icmp ugt i64 %73, %74
  br i1 %cmp.i206.not, label %if.else.i190, label %if.then3.i198

if.then3.i198:
  br i1 %cmp.i188, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %75 = load volatile i64, ptr addrspace(5) %tag.i, align 8
  store volatile i64 %75, ptr addrspace(5) %arrayidx16.i91, align 8
  br label %if.end17.i

if.else.i190:
  %flags.i = getelementptr i8, ptr addrspace(5) %frame, i32 140
  %76 = load volatile i32, ptr addrspace(5) %flags.i, align 4
  %and.i221 = and i32 %76, 1
  %tobool.i222.not = icmp eq i32 %and.i221, 0
  br i1 %tobool.i222.not, label %if.then9.i191, label %if.end17.i

if.then9.i191:
  %77 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %start.i209 = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %78 = load volatile i64, ptr addrspace(5) %start.i209, align 8
  %sub.i210 = sub i64 %77, %78
  %size.i212 = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %79 = load volatile i64, ptr addrspace(5) %size.i212, align 8
  %cmp.i.i213 = icmp ugt i64 %sub.i210, %79
  br i1 %cmp.i.i213, label %if.end12.i, label %if.end.i.i214

if.end.i.i214:
  %80 = load volatile i64, ptr addrspace(5) %size.i212, align 8
  %sub.i.i215 = sub i64 %80, %sub.i210
  %arrayidx.i.i216 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %81 = load volatile i64, ptr addrspace(5) %arrayidx.i.i216, align 8
  %cmp1.i.i217.not = icmp ugt i64 %81, %sub.i.i215
  br i1 %cmp1.i.i217.not, label %if.end12.i, label %judge_inner.exit

if.end12.i:
  %tag14.i = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %82 = load volatile i64, ptr addrspace(5) %tag14.i, align 8
  store volatile i64 %82, ptr addrspace(5) %arrayidx16.i91, align 8
  br label %judge_inner.exit

if.end17.i:
  %83 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %and.i.i196 = and i32 %83, -61441
  %shl.i.i197 = select i1 %cmp.i188, i32 4096, i32 0
  %or.i.i = or disjoint i32 %and.i.i196, %shl.i.i197
  store volatile i32 %or.i.i, ptr addrspace(5) %arrayidx1.i13.i, align 4
  br label %judge_inner.exit

judge_inner.exit:
  %cmp34.i152.not = phi i1 [ true, %if.end12.i ], [ true, %if.end17.i ], [ false, %if.end22.i ], [ false, %lor.lhs.false.i185 ], [ false, %if.end.i.i214 ]
  %retval.0.i184 = phi i32 [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end22.i ], [ 1, %lor.lhs.false.i185 ], [ 1, %if.end.i.i214 ]
  br i1 %cmp34.i152.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %84 = load volatile i32, ptr addrspace(5) %arrayidx1.i130, align 4
  %add.i141 = add i32 %84, 1
  store volatile i32 %add.i141, ptr addrspace(5) %arrayidx1.i130, align 4
  br label %for.cond.i131, !llvm.loop !10

for.end.i:
  %85 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %85, 76
  %86 = inttoptr i64 %add41.i to ptr addrspace(1)
  %87 = load volatile i32, ptr addrspace(1) %86, align 4
  %tobool42.i.not = icmp ne i32 %87, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i135 = phi i32 [ %cond43.i, %for.end.i ], [ %retval.0.i184, %judge_inner.exit ]
  switch i32 %retval.0.i135, label %consult.exit.unreachabledefault [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %88 = load volatile i64, ptr addrspace(5) %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %88, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %89 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %shr73.i = and i64 %89, -2097152
  %start.i = getelementptr i8, ptr addrspace(5) %frame, i32 88
  store volatile i64 %shr73.i, ptr addrspace(5) %start.i, align 8
  %size.i = getelementptr i8, ptr addrspace(5) %frame, i32 96
  store volatile i64 2097152, ptr addrspace(5) %size.i, align 8
  br label %if.end77.i

if.end77.i:
  %90 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %91 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul82.i.neg = mul i32 %91, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %90
  %92 = load volatile i32, ptr addrspace(5) %arrayidx32.i94, align 4
  %or86.i = or i32 %92, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr addrspace(5) %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %93 = load volatile i64, ptr addrspace(5) %start91.i, align 8
  %94 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv94.i = zext i32 %94 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %93, %shl95.i
  %95 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr99.i = lshr i32 %95, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %96 = load volatile i64, ptr addrspace(5) %size104.i, align 8
  %97 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr107.i = lshr i32 %97, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %96, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i135, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %cond.end

if.end115.i:
  %98 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %99 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv119.i = zext i32 %99 to i64
  %shl120.i = shl nuw i64 %conv119.i, 32
  %add121.i = add i64 %98, %shl120.i
  %100 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr124.i = lshr i32 %100, 24
  %idxprom125.i = zext nneg i32 %shr124.i to i64
  %arrayidx126.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom125.i
  store volatile i64 %add121.i, ptr addrspace(1) %arrayidx126.i, align 8
  %101 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %102 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr131.i = lshr i32 %102, 24
  %idxprom132.i = zext nneg i32 %shr131.i to i64
  %arrayidx133.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom132.i
  %arrayidx134.i = getelementptr i8, ptr addrspace(1) %arrayidx133.i, i64 8
  store volatile i64 %101, ptr addrspace(1) %arrayidx134.i, align 8
  br label %if.end135.i

if.end135.i:
  %103 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  store volatile i64 %103, ptr addrspace(5) %arrayidx.i41, align 8
  br label %cond.false

consult.exit.unreachabledefault:
  unreachable

if.end62.i:
  %104 = load volatile i64, ptr addrspace(5) %arrayidx.i41, align 8
  %cmp64.i = icmp ne i64 %104, 0
  %105 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i98 = icmp ne i32 %105, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i98
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i99

lor.lhs.false.i99:
  %arrayidx.i100 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %106 = load volatile i64, ptr addrspace(5) %arrayidx.i100, align 8
  %107 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i101 = sub i64 %106, %107
  %108 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i102 = icmp ult i64 %sub.i.i101, %108
  br i1 %cmp.i.i102, label %if.end.i104, label %cond.false

if.end.i104:
  %109 = load volatile i64, ptr addrspace(5) %arrayidx.i100, align 8
  %110 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %110, %if.end.i104 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i104 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i223 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i223
  %add.i.i = add i32 %low.0.i.i, %div.i.i223
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i106 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %111 = load i64, ptr addrspace(1) %arrayidx.i.i106, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %111, %109
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i107 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i107, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i108 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i109 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i108
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i109, i64 24
  %112 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i110 = getelementptr i8, ptr addrspace(5) %frame, i32 56
  store volatile i64 %112, ptr addrspace(5) %arrayidx4.i110, align 8
  %113 = load volatile i64, ptr addrspace(5) %arrayidx.i100, align 8
  %114 = load volatile i64, ptr addrspace(5) %arrayidx4.i110, align 8
  %cmp.i8.i = icmp ugt i64 %113, %114
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i113

if.end.i.i113:
  %115 = load volatile i64, ptr addrspace(5) %arrayidx4.i110, align 8
  %sub.i9.i = sub i64 %115, %113
  %arrayidx.i10.i = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %116 = load volatile i64, ptr addrspace(5) %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %116, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp34.i, %land.rhs.i ], [ %cmp1.i11.i, %if.end.i.i113 ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i33 = getelementptr i8, ptr addrspace(5) %frame, i32 8
  %arrayidx1.i34 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %117 = load volatile i32, ptr addrspace(5) %arrayidx1.i34, align 4
  %cmp.i36 = icmp ugt i32 %117, -131073
  br i1 %cmp.i36, label %cond.true.i, label %cond.false.i

cond.true.i:
  %118 = load volatile i32, ptr addrspace(5) %arrayidx1.i34, align 4
  br label %key_of.exit

cond.false.i:
  %119 = load volatile i32, ptr addrspace(5) %arrayidx.i33, align 4
  %cmp.i12 = icmp eq i32 %119, 0
  br i1 %cmp.i12, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %120 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i32 16
  %121 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i = sub i32 %120, %121
  br label %key_of.exit

cond.false9.i:
  %122 = load volatile i32, ptr addrspace(5) %arrayidx.i33, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %118, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %122, %cond.false9.i ]
  %123 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i32 48
  %124 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i = and i32 %124, 16777215
  %add.i14 = add i32 %123, %and.i
  %mul.i = mul i32 %add.i14, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i ]
  %idxprom.i = sext i32 %slot.0.i to i64
  %arrayidx.i4 = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i
  %125 = load volatile i32, ptr addrspace(1) %arrayidx.i4, align 4
  %cmp.i5 = icmp eq i32 %125, 0
  br i1 %cmp.i5, label %if.then.i8, label %if.end.i6

if.then.i8:
  %126 = cmpxchg ptr addrspace(1) %arrayidx.i4, i32 %125, i32 %.xor.i monotonic monotonic, align 4
  %127 = extractvalue { i32, i1 } %126, 0
  br label %if.end.i6

if.end.i6:
  %owner.0.i = phi i32 [ %127, %if.then.i8 ], [ %125, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i225 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i225, label %if.else.i, label %if.then9.i

if.then9.i:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i
  %128 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i26 = icmp sgt i32 %128, -1
  br i1 %cmp.i26, label %if.then.i28, label %count.exit

if.then.i28:
  %129 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %130 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i29 = icmp sgt i32 %130, -1
  br i1 %cmp.i29, label %if.then.i31, label %claim.exit

if.then.i31:
  %131 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i7 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i31 ]
  %cmp.i = icmp sgt i32 %retval.0.i7, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %132 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i17.not = icmp eq i64 %132, 0
  %133 = inttoptr i64 %132 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i17.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %133
  %idxprom.i18 = zext nneg i32 %retval.0.i7 to i64
  %arrayidx.i19 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i18
  br label %do.body.i

do.body.i:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i21, %do.body.i ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i20 = getelementptr i64, ptr addrspace(5) %frame, i32 %word.0.i
  %134 = load volatile i64, ptr addrspace(5) %arrayidx2.i20, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %134, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i21 = add i32 %word.0.i, 1
  %cmp.i22 = icmp slt i32 %inc.i21, 6
  br i1 %cmp.i22, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %135 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i24 = and i32 %135, 16777215
  %cmp7.i25 = icmp eq i32 %and.i24, 16777215
  %.and.i = select i1 %cmp7.i25, i32 -1, i32 %and.i24
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %136 = call i32 @llvm.amdgcn.workgroup.id.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 56
  store volatile i32 %136, ptr addrspace(1) %block.i, align 8
  %137 = call i32 @llvm.amdgcn.workgroup.id.y()
  %arrayidx2.i46 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 60
  store volatile i32 %137, ptr addrspace(1) %arrayidx2.i46, align 4
  %138 = call i32 @llvm.amdgcn.workgroup.id.z()
  %arrayidx4.i47 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 64
  store volatile i32 %138, ptr addrspace(1) %arrayidx4.i47, align 8
  %139 = call i32 @llvm.amdgcn.workitem.id.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 68
  store volatile i32 %139, ptr addrspace(1) %thread.i, align 4
  %140 = call i32 @llvm.amdgcn.workitem.id.y()
  %arrayidx7.i49 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 72
  store volatile i32 %140, ptr addrspace(1) %arrayidx7.i49, align 4
  %141 = call i32 @llvm.amdgcn.workitem.id.z()
  %arrayidx9.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 76
  store volatile i32 %141, ptr addrspace(1) %arrayidx9.i, align 4
  fence seq_cst
  store volatile i32 1, ptr addrspace(1) %arrayidx.i19, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %142 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %142, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %entry ], [ -1, %if.then3.i ], [ -1, %if.end35.i ], [ -1, %land.lhs.true.i ], [ -1, %if.end77.i ]
  ret i32 %cond
}

define i32 @__devsan_report_any(ptr addrspace(5) %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr addrspace(5) %frame, i32 24
  %0 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr addrspace(5) %frame, i32 16
  %1 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %2 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i67 = icmp ugt i64 %1, %2
  br i1 %cmp.i67, label %if.end11.i, label %if.end.i68

if.end.i68:
  %3 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i69 = sub i64 %3, %1
  %arrayidx.i70 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %4 = load volatile i64, ptr addrspace(5) %arrayidx.i70, align 8
  %cmp1.i71.not = icmp ugt i64 %4, %sub.i69
  br i1 %cmp1.i71.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i74 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i74, align 4
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i78 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i78
  %sub.i79 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i79
  %tobool.i80.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i80.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i49 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %7 = load volatile i32, ptr addrspace(5) %arrayidx1.i49, align 4
  %cmp.i51 = icmp ugt i32 %7, -131073
  br i1 %cmp.i51, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr addrspace(5) %arrayidx1.i49, align 4
  %shr.i.mask = and i32 %8, -65536
  %cmp.i84 = icmp eq i32 %shr.i.mask, -131072
  br i1 %cmp.i84, label %if.end11.i, label %if.then9.i

if.then9.i:
  %9 = load volatile i32, ptr addrspace(5) %arrayidx1.i49, align 4
  %and.i97 = and i32 %9, -61441
  %or.i98 = or disjoint i32 %and.i97, 24576
  store volatile i32 %or.i98, ptr addrspace(5) %arrayidx1.i49, align 4
  br label %cond.false

if.end11.i:
  %arrayidx.i90 = getelementptr i8, ptr addrspace(5) %frame, i32 8
  %arrayidx1.i91 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %10 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i92.mask = and i32 %10, -65536
  %cmp.i94 = icmp eq i32 %shr.i92.mask, -131072
  br i1 %cmp.i94, label %land.lhs.true15.i, label %if.end20.i

land.lhs.true15.i:
  %arrayidx.i101 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %11 = load volatile i64, ptr addrspace(5) %arrayidx.i101, align 8
  %12 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i103 = sub i64 %12, %11
  %shl.i104 = shl i64 %sub.i103, 16
  %shr.i105 = ashr exact i64 %shl.i104, 16
  %add.i106 = add i64 %11, %shr.i105
  %cmp17.i = icmp ult i64 %add.i106, 4096
  br i1 %cmp17.i, label %if.then18.i, label %if.end20.i

if.then18.i:
  store volatile i64 -246290604621824, ptr addrspace(5) %arrayidx.i90, align 8
  br label %if.end20.i

if.end20.i:
  %13 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %cmp.i55 = icmp ugt i32 %13, -131073
  br i1 %cmp.i55, label %if.then22.i, label %if.end62.i

if.then22.i:
  %14 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i87.mask = and i32 %14, -65536
  %cmp.i89 = icmp eq i32 %shr.i87.mask, -131072
  br i1 %cmp.i89, label %if.end35.i, label %land.lhs.true26.i

land.lhs.true26.i:
  %15 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %16 = and i32 %15, 61440
  %cmp28.i = icmp samesign ult i32 %16, 28672
  br i1 %cmp28.i, label %if.then29.i, label %if.end35.i

if.then29.i:
  %17 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %18 = and i32 %17, 61440
  %cmp31.i = icmp eq i32 %18, 8192
  br i1 %cmp31.i, label %land.rhs.i, label %cond.false

land.rhs.i:
  %arrayidx33.i = getelementptr i8, ptr addrspace(5) %frame, i32 44
  %19 = load volatile i32, ptr addrspace(5) %arrayidx33.i, align 4
  %20 = add i32 %19, -1
  %cmp34.i = icmp ult i32 %20, -2
  br label %is_excused.exit

if.end35.i:
  %21 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %tobool.i121.not = icmp eq i64 %21, 0
  br i1 %tobool.i121.not, label %if.then.i122, label %if.end.i126

if.then.i122:
  %22 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i.i.mask = and i32 %22, -65536
  %cmp.i52.i = icmp eq i32 %shr.i.i.mask, -131072
  %cond.i124 = select i1 %cmp.i52.i, i32 2, i32 1
  br label %judge_by_table.exit

if.end.i126:
  %arrayidx.i127 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %23 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %shr.i128 = lshr i64 %23, 21
  %conv.i129 = trunc i64 %shr.i128 to i32
  %mul.i170 = mul i32 %conv.i129, -1640531535
  %24 = load volatile i32, ptr addrspace(5) %arrayidx.i90, align 4
  %add.i173 = add i32 %mul.i170, %24
  %mul2.i = mul i32 %add.i173, -1640531535
  %25 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %add5.i = add i32 %mul2.i, %25
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i176 = getelementptr i8, ptr addrspace(5) %frame, i32 48
  %26 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %shr.i177 = lshr i64 %26, 24
  %conv.i178 = trunc i64 %shr.i177 to i32
  %add8.i = add i32 %mul6.i, %conv.i178
  %mul9.i = mul i32 %add8.i, -1640531535
  %27 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i179.not = icmp eq i64 %27, 0
  br i1 %tobool.i179.not, label %choose_memo.exit, label %cond.true.i182

cond.true.i182:
  %28 = inttoptr i64 %27 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %28, i64 80
  %29 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i180 = phi i32 [ %29, %cond.true.i182 ], [ 0, %if.end.i126 ]
  %add10.i = add i32 %mul9.i, %cond.i180
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr addrspace(5) %frame, i32 72
  store volatile i32 %mul11.i, ptr addrspace(5) %arrayidx12.i, align 4
  %30 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr3.i = lshr i32 %30, 24
  %idxprom.i132 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i133 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i132
  %arrayidx5.i134 = getelementptr i8, ptr addrspace(1) %arrayidx4.i133, i64 8
  %31 = load volatile i64, ptr addrspace(1) %arrayidx5.i134, align 8
  %arrayidx6.i = getelementptr i8, ptr addrspace(5) %frame, i32 56
  store volatile i64 %31, ptr addrspace(5) %arrayidx6.i, align 8
  %32 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr9.i = lshr i32 %32, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom10.i
  %33 = load volatile i64, ptr addrspace(1) %arrayidx11.i, align 8
  %34 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv15.i = zext i32 %34 to i64
  %shl.i136 = shl nuw i64 %conv15.i, 32
  %sub.i137 = sub i64 %33, %shl.i136
  %arrayidx16.i138 = getelementptr i8, ptr addrspace(5) %frame, i32 64
  store volatile i64 %sub.i137, ptr addrspace(5) %arrayidx16.i138, align 8
  %35 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %36 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %sub19.i = sub i64 %35, %36
  %37 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %37
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %38 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i = sub i64 %38, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %39 = load volatile i64, ptr addrspace(5) %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %39, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %40 = load volatile i32, ptr addrspace(5) %arrayidx.i127, align 4
  %41 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i = and i32 %41, 7
  %notmask443 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask443, -1
  %and4.i.i = and i32 %40, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %judge_by_table.exit, label %if.end26.i

if.end26.i:
  %42 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %43 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul.i139 = mul i32 %43, -1640531535
  %add.i140 = add i32 %42, %mul.i139
  %arrayidx32.i141 = getelementptr i8, ptr addrspace(5) %frame, i32 4
  %44 = load volatile i32, ptr addrspace(5) %arrayidx32.i141, align 4
  %or.i142 = or i32 %44, 1
  %add33.i = add i32 %add.i140, %or.i142
  store volatile i32 %add33.i, ptr addrspace(5) %arrayidx12.i, align 4
  %45 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr38.i = lshr i32 %45, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr addrspace(1) %arrayidx40.i, i64 8
  %46 = load volatile i64, ptr addrspace(1) %arrayidx41.i, align 8
  store volatile i64 %46, ptr addrspace(5) %arrayidx16.i138, align 8
  %47 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr45.i = lshr i32 %47, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom46.i
  %48 = load volatile i64, ptr addrspace(1) %arrayidx47.i, align 8
  %49 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv51.i = zext i32 %49 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %48, %shl52.i
  store volatile i64 %sub53.i, ptr addrspace(5) %arrayidx6.i, align 8
  %50 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %51 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %cmp.i147.not = icmp eq i64 %50, %51
  br i1 %cmp.i147.not, label %lor.lhs.false.i148, label %if.then63.i

lor.lhs.false.i148:
  %arrayidx59.i = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %52 = load volatile i32, ptr addrspace(5) %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %52, -65537
  br i1 %cmp61.i.not, label %if.end135.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i184 = getelementptr i8, ptr addrspace(5) %frame, i32 76
  store volatile i32 0, ptr addrspace(5) %arrayidx1.i184, align 4
  br label %for.cond.i185

for.cond.i185:
  %53 = load volatile i32, ptr addrspace(5) %arrayidx1.i184, align 4
  %cmp.i188 = icmp ult i32 %53, 4
  br i1 %cmp.i188, label %for.body.i, label %for.end.i

for.body.i:
  %54 = load volatile i32, ptr addrspace(5) %arrayidx1.i184, align 4
  %and.i192 = and i32 %54, 1
  %tobool.i193.not.not = icmp eq i32 %and.i192, 0
  br i1 %tobool.i193.not.not, label %land.lhs.true.i194, label %cond.true.i213

land.lhs.true.i194:
  %55 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i23.i.mask = and i32 %55, -65536
  %cmp.i25.i = icmp eq i32 %shr.i23.i.mask, -131072
  br i1 %cmp.i25.i, label %cond.false.i198, label %for.inc.i

cond.true.i213:
  %56 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  br label %cond.end.i

cond.false.i198:
  %57 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %58 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i.i199 = sub i64 %58, %57
  %shl.i.i200 = shl i64 %sub.i.i199, 16
  %shr.i28.i = ashr exact i64 %shl.i.i200, 16
  %add.i.i201 = add i64 %57, %shr.i28.i
  br label %cond.end.i

cond.end.i:
  %cond.i202 = phi i64 [ %56, %cond.true.i213 ], [ %add.i.i201, %cond.false.i198 ]
  store volatile i64 %cond.i202, ptr addrspace(5) %arrayidx6.i, align 8
  %cond16.i = select i1 %tobool.i193.not.not, i32 18, i32 10
  br label %for.cond.i215

for.cond.i215:
  %link.0.i = phi i32 [ 0, %cond.end.i ], [ %spec.select17.i, %for.end.i227 ]
  %tree.addr.0.i = phi i32 [ %and.i192, %cond.end.i ], [ %inc.i231, %for.end.i227 ]
  %tobool.i216.not = icmp eq i32 %link.0.i, 0
  %cmp.i217 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i218 = select i1 %tobool.i216.not, i1 %cmp.i217, i1 false
  br i1 %spec.select.i218, label %for.body.i222, label %for.cond18.i

for.body.i222:
  %59 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i223 = shl nuw nsw i32 %tree.addr.0.i, 2
  %60 = or disjoint i32 %mul.i223, 64
  %add.i225 = zext nneg i32 %60 to i64
  %add1.i = add i64 %59, %add.i225
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i222 ], [ %add8.i242, %cond.end.i240 ]
  %shift.0.i = phi i32 [ 49, %for.body.i222 ], [ %sub.i232, %cond.end.i240 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i226 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i226, 0
  br i1 %tobool3.i.not, label %for.end.i227, label %for.body4.i

for.body4.i:
  %sub.i232 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i232, 0
  br i1 %cmp5.i, label %cond.end.i240, label %cond.false.i233

cond.false.i233:
  %61 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i235 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i232 to i64
  %shr.i.i236 = lshr i64 %61, %sh_prom.i.i
  %conv.i.i237 = trunc i64 %shr.i.i236 to i32
  %and.i.i238 = shl i32 %conv.i.i237, 2
  %mul.i.i = and i32 %and.i.i238, 508
  %add.i.i239 = add i32 %sub.i.i235, %mul.i.i
  %62 = zext i32 %add.i.i239 to i64
  br label %cond.end.i240

cond.end.i240:
  %cond.i241 = phi i64 [ %62, %cond.false.i233 ], [ 0, %for.body4.i ]
  %63 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add8.i242 = add i64 %63, %cond.i241
  br label %for.cond2.i, !llvm.loop !7

for.end.i227:
  %64 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i228 = add i64 %64, %conv9.i
  %65 = inttoptr i64 %add10.i228 to ptr addrspace(1)
  %66 = load volatile i64, ptr addrspace(1) %65, align 8
  %67 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub12.i = sub i64 %67, %66
  %68 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %68, %conv9.i
  %69 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i230 = getelementptr i8, ptr addrspace(1) %69, i64 40
  %70 = load volatile i64, ptr addrspace(1) %reach.i230, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %70
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i231 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i215, !llvm.loop !8

for.cond18.i:
  %word.0.i219 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i215 ]
  %cmp19.i = icmp slt i32 %word.0.i219, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %71 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i219, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %71, %conv24.i
  %72 = inttoptr i64 %add25.i to ptr addrspace(1)
  %73 = load volatile i64, ptr addrspace(1) %72, align 8
  %74 = getelementptr i64, ptr addrspace(5) %frame, i32 %cond16.i
  %arrayidx27.i221 = getelementptr i64, ptr addrspace(5) %74, i32 %word.0.i219
  store volatile i64 %73, ptr addrspace(5) %arrayidx27.i221, align 8
  %inc29.i = add i32 %word.0.i219, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %75 = load volatile i32, ptr addrspace(5) %arrayidx1.i184, align 4
  %and19.i = and i32 %75, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %76 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  store volatile i64 %76, ptr addrspace(5) %arrayidx16.i138, align 8
  %77 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i.i209.mask = and i32 %77, -65536
  %cmp.i.i211 = icmp eq i32 %shr.i.i209.mask, -131072
  br i1 %cmp.i.i211, label %cond.true28.i, label %cond.false30.i

cond.true28.i:
  %arrayidx.i243 = getelementptr i8, ptr addrspace(5) %frame, i32 144
  %reach.i244 = getelementptr i8, ptr addrspace(5) %frame, i32 184
  %78 = load volatile i64, ptr addrspace(5) %reach.i244, align 8
  %tobool.i245.not = icmp eq i64 %78, 0
  br i1 %tobool.i245.not, label %cond.end32.i, label %if.end.i247

if.end.i247:
  %79 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %80 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i29.i = sub i64 %80, %79
  %shl.i30.i = shl i64 %sub.i29.i, 16
  %shr.i.i248 = ashr exact i64 %shl.i30.i, 16
  %add.i.i249 = add i64 %79, %shr.i.i248
  store volatile i64 %add.i.i249, ptr addrspace(5) %arrayidx6.i, align 8
  %81 = load volatile i64, ptr addrspace(5) %arrayidx.i243, align 8
  %82 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %cmp.i253 = icmp eq i64 %81, %82
  %born.i348 = getelementptr i8, ptr addrspace(5) %frame, i32 168
  %83 = load volatile i64, ptr addrspace(5) %born.i348, align 8
  %84 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i350 = icmp ugt i64 %83, %84
  br i1 %cmp.i350, label %cond.end32.i, label %lor.lhs.false.i255

lor.lhs.false.i255:
  br i1 %cmp.i253, label %if.end10.i, label %land.lhs.true.i256

land.lhs.true.i256:
  %85 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %start.i259 = getelementptr i8, ptr addrspace(5) %frame, i32 152
  %86 = load volatile i64, ptr addrspace(5) %start.i259, align 8
  %sub.i260 = sub i64 %85, %86
  %size.i262 = getelementptr i8, ptr addrspace(5) %frame, i32 160
  %87 = load volatile i64, ptr addrspace(5) %size.i262, align 8
  %cmp8.i = icmp ugt i64 %sub.i260, %87
  br i1 %cmp8.i, label %cond.end32.i, label %if.end10.i

if.end10.i:
  %tag.i = getelementptr i8, ptr addrspace(5) %frame, i32 192
  %88 = load volatile i64, ptr addrspace(5) %tag.i, align 8
  store volatile i64 %88, ptr addrspace(5) %arrayidx16.i138, align 8
  %died.i359 = getelementptr i8, ptr addrspace(5) %frame, i32 176
  %89 = load volatile i64, ptr addrspace(5) %died.i359, align 8
  %90 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i361.not = icmp ugt i64 %89, %90
  br i1 %cmp.i361.not, label %if.else.i265, label %if.then14.i

if.then14.i:
  %arrayidx1.i22.i277 = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %91 = load volatile i32, ptr addrspace(5) %arrayidx1.i22.i277, align 4
  %and.i23.i = and i32 %91, -61441
  %or.i24.i = or disjoint i32 %and.i23.i, 32768
  store volatile i32 %or.i24.i, ptr addrspace(5) %arrayidx1.i22.i277, align 4
  br label %if.end28.i

if.else.i265:
  %92 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i391 = getelementptr i8, ptr addrspace(5) %frame, i32 152
  %93 = load volatile i64, ptr addrspace(5) %start.i391, align 8
  %sub.i392 = sub i64 %92, %93
  %size.i394 = getelementptr i8, ptr addrspace(5) %frame, i32 160
  %94 = load volatile i64, ptr addrspace(5) %size.i394, align 8
  %cmp.i.i395 = icmp ugt i64 %sub.i392, %94
  br i1 %cmp.i.i395, label %if.else18.i, label %if.end.i.i396

if.end.i.i396:
  %95 = load volatile i64, ptr addrspace(5) %size.i394, align 8
  %sub.i.i397 = sub i64 %95, %sub.i392
  %arrayidx.i.i398 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %96 = load volatile i64, ptr addrspace(5) %arrayidx.i.i398, align 8
  %cmp1.i.i399.not = icmp ugt i64 %96, %sub.i.i397
  br i1 %cmp1.i.i399.not, label %if.else18.i, label %if.then16.i

if.then16.i:
  %arrayidx1.i.i267 = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %97 = load volatile i32, ptr addrspace(5) %arrayidx1.i.i267, align 4
  %and.i20.i = and i32 %97, -61441
  %or.i.i = or disjoint i32 %and.i20.i, 24576
  store volatile i32 %or.i.i, ptr addrspace(5) %arrayidx1.i.i267, align 4
  %98 = load volatile i32, ptr addrspace(5) %arrayidx.i127, align 4
  %99 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i269 = and i32 %99, 7
  %notmask444 = shl nsw i32 -1, %and.i.i269
  %sub.i.i271 = xor i32 %notmask444, -1
  %and4.i.i272 = and i32 %98, %sub.i.i271
  %tobool.i.i273.not = icmp eq i32 %and4.i.i272, 0
  %cond.i275 = zext i1 %tobool.i.i273.not to i32
  br label %cond.end32.i

if.else18.i:
  br i1 %cmp.i253, label %if.then20.i, label %if.else22.i

if.then20.i:
  %100 = load volatile i64, ptr addrspace(5) %arrayidx.i243, align 8
  %101 = load volatile i64, ptr addrspace(5) %start.i391, align 8
  %cmp.i406 = icmp ne i64 %100, %101
  %102 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %103 = load volatile i64, ptr addrspace(5) %start.i391, align 8
  %cmp5.i410 = icmp ult i64 %102, %103
  %or.cond.i = select i1 %cmp.i406, i1 true, i1 %cmp5.i410
  br i1 %or.cond.i, label %if.end.i413, label %cond.end32.i

if.end.i413:
  %reach.i414 = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %104 = load volatile i64, ptr addrspace(5) %reach.i414, align 8
  %tobool.i415.not = icmp eq i64 %104, 0
  br i1 %tobool.i415.not, label %if.then9.i416, label %if.end13.i

if.then9.i416:
  br i1 %cmp5.i410, label %land.rhs.i418, label %cond.end32.i

land.rhs.i418:
  %flags.i = getelementptr i8, ptr addrspace(5) %frame, i32 204
  %105 = load volatile i32, ptr addrspace(5) %flags.i, align 4
  %and.i420 = lshr i32 %105, 1
  %and.i420.lobit = and i32 %and.i420, 1
  br label %cond.end32.i

if.end13.i:
  %born.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 104
  %106 = load volatile i64, ptr addrspace(5) %born.i.i, align 8
  %107 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i.i422 = icmp ugt i64 %106, %107
  br i1 %cmp.i.i422, label %cond.end32.i, label %if.end15.i

if.end15.i:
  %died.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 112
  %108 = load volatile i64, ptr addrspace(5) %died.i.i, align 8
  %109 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i19.i.not = icmp ugt i64 %108, %109
  br i1 %cmp.i19.i.not, label %lor.lhs.false.i423, label %cond.end32.i

lor.lhs.false.i423:
  %110 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %111 = load volatile i64, ptr addrspace(5) %start.i.i, align 8
  %sub.i.i424 = sub i64 %110, %111
  %size.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %112 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp.i.i.i = icmp ugt i64 %sub.i.i424, %112
  br i1 %cmp.i.i.i, label %cond.end32.i, label %if.end.i.i.i

if.end.i.i.i:
  %113 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %sub.i.i.i = sub i64 %113, %sub.i.i424
  %arrayidx.i.i.i = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %114 = load volatile i64, ptr addrspace(5) %arrayidx.i.i.i, align 8
  %cmp1.i.i.i.not = icmp ugt i64 %114, %sub.i.i.i
  br i1 %cmp1.i.i.i.not, label %cond.end32.i, label %if.end19.i

if.end19.i:
  %115 = load volatile i64, ptr addrspace(5) %arrayidx.i243, align 8
  %116 = load volatile i64, ptr addrspace(5) %start.i.i, align 8
  %sub.i427 = sub i64 %115, %116
  %117 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp25.i = icmp eq i64 %sub.i427, %117
  %cmp.i406.not = xor i1 %cmp.i406, true
  %brmerge = or i1 %cmp25.i, %cmp.i406.not
  %.mux = select i1 %cmp25.i, i32 1, i32 0
  br i1 %brmerge, label %cond.end32.i, label %land.lhs.true29.i

land.lhs.true29.i:
  %118 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp32.i = icmp ult i64 %sub.i427, %118
  br i1 %cmp32.i, label %land.rhs33.i, label %cond.end32.i

land.rhs33.i:
  %flags.i432 = getelementptr i8, ptr addrspace(5) %frame, i32 140
  %119 = load volatile i32, ptr addrspace(5) %flags.i432, align 4
  %and.i433 = and i32 %119, 1
  %120 = xor i32 %and.i433, 1
  br label %cond.end32.i

if.else22.i:
  %121 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool23.i.not = icmp eq i32 %121, 0
  br i1 %tobool23.i.not, label %if.end28.i, label %cond.end32.i

if.end28.i:
  %reach.i279 = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %122 = load volatile i64, ptr addrspace(5) %reach.i279, align 8
  %tobool.i280.not = icmp eq i64 %122, 0
  br i1 %tobool.i280.not, label %cond.end32.i, label %lor.lhs.false.i282

lor.lhs.false.i282:
  %born.i344 = getelementptr i8, ptr addrspace(5) %frame, i32 104
  %123 = load volatile i64, ptr addrspace(5) %born.i344, align 8
  %124 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i346 = icmp ugt i64 %123, %124
  br i1 %cmp.i346, label %cond.end32.i, label %if.end.i283

if.end.i283:
  %arrayidx1.i13.i = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %125 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %126 = and i32 %125, 61440
  %cmp.i285 = icmp eq i32 %126, 32768
  %died.i355 = getelementptr i8, ptr addrspace(5) %frame, i32 112
  %127 = load volatile i64, ptr addrspace(5) %died.i355, align 8
  %128 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i357.not = icmp ugt i64 %127, %128
  br i1 %cmp.i357.not, label %if.else.i287, label %if.then3.i299

if.then3.i299:
  br i1 %cmp.i285, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i301 = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %129 = load volatile i64, ptr addrspace(5) %tag.i301, align 8
  store volatile i64 %129, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %if.end17.i

if.else.i287:
  %flags.i440 = getelementptr i8, ptr addrspace(5) %frame, i32 140
  %130 = load volatile i32, ptr addrspace(5) %flags.i440, align 4
  %and.i441 = and i32 %130, 1
  %tobool.i442.not = icmp eq i32 %and.i441, 0
  br i1 %tobool.i442.not, label %if.then9.i288, label %if.end17.i

if.then9.i288:
  %131 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i377 = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %132 = load volatile i64, ptr addrspace(5) %start.i377, align 8
  %sub.i378 = sub i64 %131, %132
  %size.i380 = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %133 = load volatile i64, ptr addrspace(5) %size.i380, align 8
  %cmp.i.i381 = icmp ugt i64 %sub.i378, %133
  br i1 %cmp.i.i381, label %if.end12.i, label %if.end.i.i382

if.end.i.i382:
  %134 = load volatile i64, ptr addrspace(5) %size.i380, align 8
  %sub.i.i383 = sub i64 %134, %sub.i378
  %arrayidx.i.i384 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %135 = load volatile i64, ptr addrspace(5) %arrayidx.i.i384, align 8
  %cmp1.i.i385.not = icmp ugt i64 %135, %sub.i.i383
  br i1 %cmp1.i.i385.not, label %if.end12.i, label %cond.end32.i

if.end12.i:
  %tag14.i = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %136 = load volatile i64, ptr addrspace(5) %tag14.i, align 8
  store volatile i64 %136, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %cond.end32.i

if.end17.i:
  %137 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %and.i.i294 = and i32 %137, -61441
  %shl.i.i295 = select i1 %cmp.i285, i32 4096, i32 0
  %or.i.i296 = or disjoint i32 %and.i.i294, %shl.i.i295
  store volatile i32 %or.i.i296, ptr addrspace(5) %arrayidx1.i13.i, align 4
  br label %cond.end32.i

cond.false30.i:
  %reach.i304 = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %138 = load volatile i64, ptr addrspace(5) %reach.i304, align 8
  %tobool.i305.not = icmp eq i64 %138, 0
  br i1 %tobool.i305.not, label %cond.end32.i, label %lor.lhs.false.i307

lor.lhs.false.i307:
  %born.i = getelementptr i8, ptr addrspace(5) %frame, i32 104
  %139 = load volatile i64, ptr addrspace(5) %born.i, align 8
  %140 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i342 = icmp ugt i64 %139, %140
  br i1 %cmp.i342, label %cond.end32.i, label %if.end.i309

if.end.i309:
  %arrayidx1.i13.i311 = getelementptr i8, ptr addrspace(5) %frame, i32 68
  %141 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i311, align 4
  %142 = and i32 %141, 61440
  %cmp.i314 = icmp eq i32 %142, 32768
  %died.i = getelementptr i8, ptr addrspace(5) %frame, i32 112
  %143 = load volatile i64, ptr addrspace(5) %died.i, align 8
  %144 = load volatile i64, ptr addrspace(5) %arrayidx7.i176, align 8
  %cmp.i353.not = icmp ugt i64 %143, %144
  br i1 %cmp.i353.not, label %if.else.i317, label %if.then3.i334

if.then3.i334:
  br i1 %cmp.i314, label %if.then4.i335, label %if.end17.i325

if.then4.i335:
  %tag.i337 = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %145 = load volatile i64, ptr addrspace(5) %tag.i337, align 8
  store volatile i64 %145, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %if.end17.i325

if.else.i317:
  %flags.i436 = getelementptr i8, ptr addrspace(5) %frame, i32 140
  %146 = load volatile i32, ptr addrspace(5) %flags.i436, align 4
  %and.i437 = and i32 %146, 1
  %tobool.i438.not = icmp eq i32 %and.i437, 0
  br i1 %tobool.i438.not, label %if.then9.i319, label %if.end17.i325

if.then9.i319:
  %147 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i364 = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %148 = load volatile i64, ptr addrspace(5) %start.i364, align 8
  %sub.i365 = sub i64 %147, %148
  %size.i367 = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %149 = load volatile i64, ptr addrspace(5) %size.i367, align 8
  %cmp.i.i368 = icmp ugt i64 %sub.i365, %149
  br i1 %cmp.i.i368, label %if.end12.i321, label %if.end.i.i369

if.end.i.i369:
  %150 = load volatile i64, ptr addrspace(5) %size.i367, align 8
  %sub.i.i370 = sub i64 %150, %sub.i365
  %arrayidx.i.i371 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %151 = load volatile i64, ptr addrspace(5) %arrayidx.i.i371, align 8
  %cmp1.i.i372.not = icmp ugt i64 %151, %sub.i.i370
  br i1 %cmp1.i.i372.not, label %if.end12.i321, label %cond.end32.i

if.end12.i321:
  %tag14.i323 = getelementptr i8, ptr addrspace(5) %frame, i32 128
  %152 = load volatile i64, ptr addrspace(5) %tag14.i323, align 8
  store volatile i64 %152, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %cond.end32.i

if.end17.i325:
  %153 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i311, align 4
  %and.i.i329 = and i32 %153, -61441
  %shl.i.i330 = select i1 %cmp.i314, i32 4096, i32 0
  %or.i.i331 = or disjoint i32 %and.i.i329, %shl.i.i330
  store volatile i32 %or.i.i331, ptr addrspace(5) %arrayidx1.i13.i311, align 4
  br label %cond.end32.i

cond.end32.i:
  %cond33.i = phi i32 [ 1, %if.end.i.i382 ], [ 2, %cond.true28.i ], [ 0, %lor.lhs.false.i423 ], [ %cond.i275, %if.then16.i ], [ 0, %if.else22.i ], [ 1, %if.end.i247 ], [ 1, %land.lhs.true.i256 ], [ 0, %if.then20.i ], [ 1, %if.end13.i ], [ 0, %if.end15.i ], [ %and.i420.lobit, %land.rhs.i418 ], [ 1, %if.end.i.i369 ], [ 0, %if.end.i.i.i ], [ %.mux, %if.end19.i ], [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end28.i ], [ 1, %lor.lhs.false.i282 ], [ 0, %if.end12.i321 ], [ 0, %if.end17.i325 ], [ 1, %cond.false30.i ], [ 1, %lor.lhs.false.i307 ], [ 0, %if.then9.i416 ], [ 0, %land.lhs.true29.i ], [ %120, %land.rhs33.i ]
  %cmp34.i212.not = icmp eq i32 %cond33.i, 0
  br i1 %cmp34.i212.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %154 = load volatile i32, ptr addrspace(5) %arrayidx1.i184, align 4
  %add.i195 = add i32 %154, 1
  store volatile i32 %add.i195, ptr addrspace(5) %arrayidx1.i184, align 4
  br label %for.cond.i185, !llvm.loop !10

for.end.i:
  %155 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %155, 76
  %156 = inttoptr i64 %add41.i to ptr addrspace(1)
  %157 = load volatile i32, ptr addrspace(1) %156, align 4
  %tobool42.i.not = icmp ne i32 %157, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i189 = phi i32 [ %cond43.i, %for.end.i ], [ %cond33.i, %cond.end32.i ]
  switch i32 %retval.0.i189, label %judge_by_table.exit [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr addrspace(5) %frame, i32 120
  %158 = load volatile i64, ptr addrspace(5) %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %158, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %159 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %shr73.i = and i64 %159, -2097152
  %start.i150 = getelementptr i8, ptr addrspace(5) %frame, i32 88
  store volatile i64 %shr73.i, ptr addrspace(5) %start.i150, align 8
  %size.i151 = getelementptr i8, ptr addrspace(5) %frame, i32 96
  store volatile i64 2097152, ptr addrspace(5) %size.i151, align 8
  br label %if.end77.i

if.end77.i:
  %160 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %161 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul82.i.neg = mul i32 %161, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %160
  %162 = load volatile i32, ptr addrspace(5) %arrayidx32.i141, align 4
  %or86.i = or i32 %162, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr addrspace(5) %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr addrspace(5) %frame, i32 88
  %163 = load volatile i64, ptr addrspace(5) %start91.i, align 8
  %164 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv94.i = zext i32 %164 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %163, %shl95.i
  %165 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr99.i = lshr i32 %165, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr addrspace(5) %frame, i32 96
  %166 = load volatile i64, ptr addrspace(5) %size104.i, align 8
  %167 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr107.i = lshr i32 %167, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %166, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i189, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %judge_by_table.exit

if.end115.i:
  %168 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %169 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv119.i = zext i32 %169 to i64
  %shl120.i = shl nuw i64 %conv119.i, 32
  %add121.i = add i64 %168, %shl120.i
  %170 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr124.i = lshr i32 %170, 24
  %idxprom125.i = zext nneg i32 %shr124.i to i64
  %arrayidx126.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom125.i
  store volatile i64 %add121.i, ptr addrspace(1) %arrayidx126.i, align 8
  %171 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %172 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr131.i = lshr i32 %172, 24
  %idxprom132.i = zext nneg i32 %shr131.i to i64
  %arrayidx133.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom132.i
  %arrayidx134.i = getelementptr i8, ptr addrspace(1) %arrayidx133.i, i64 8
  store volatile i64 %171, ptr addrspace(1) %arrayidx134.i, align 8
  br label %if.end135.i

if.end135.i:
  %173 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  store volatile i64 %173, ptr addrspace(5) %arrayidx.i90, align 8
  br label %judge_by_table.exit

judge_by_table.exit:
  %retval.0.i125 = phi i32 [ %cond.i124, %if.then.i122 ], [ 1, %land.lhs.true.i ], [ 0, %if.end135.i ], [ %retval.0.i189, %consult.exit ], [ %retval.0.i189, %if.end77.i ]
  %cmp40.i.not = icmp eq i32 %retval.0.i125, 2
  br i1 %cmp40.i.not, label %if.end43.i, label %if.then41.i

if.then41.i:
  %cmp42.i = icmp ne i32 %retval.0.i125, 0
  br label %is_excused.exit

if.end43.i:
  %arrayidx.i107 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %174 = load volatile i64, ptr addrspace(5) %arrayidx.i107, align 8
  %175 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i109 = sub i64 %175, %174
  %shl.i110 = shl i64 %sub.i109, 16
  %shr.i111 = ashr exact i64 %shl.i110, 16
  %add.i112 = add i64 %174, %shr.i111
  %arrayidx45.i = getelementptr i8, ptr addrspace(5) %frame, i32 56
  store volatile i64 %add.i112, ptr addrspace(5) %arrayidx45.i, align 8
  %176 = load volatile i64, ptr addrspace(5) %arrayidx45.i, align 8
  %177 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i4 = sub i64 %176, %177
  %178 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i5 = icmp ult i64 %sub.i4, %178
  br i1 %cmp.i5, label %if.end49.i, label %cond.end

if.end49.i:
  %179 = load volatile i64, ptr addrspace(5) %arrayidx45.i, align 8
  %180 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %180, %if.end49.i ], [ %sub.i6, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end49.i ], [ %add.low.0.i, %do.body.i ]
  %div.i445 = lshr i32 %left.0.i, 1
  %sub.i6 = sub i32 %left.0.i, %div.i445
  %add.i7 = add i32 %low.0.i, %div.i445
  %idxprom.i8 = zext i32 %add.i7 to i64
  %arrayidx.i9 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i8
  %181 = load i64, ptr addrspace(1) %arrayidx.i9, align 32, !invariant.load !{}
  %cmp.i10.not = icmp ugt i64 %181, %179
  %add.low.0.i = select i1 %cmp.i10.not, i32 %low.0.i, i32 %add.i7
  %cmp1.i = icmp ugt i32 %sub.i6, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  %idxprom.i = zext i32 %add.low.0.i to i64
  %arrayidx52.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i
  store volatile i64 0, ptr addrspace(5) %arrayidx.i90, align 8
  %size.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 16
  %182 = load i64, ptr addrspace(1) %size.i, align 8, !invariant.load !{}
  store volatile i64 %182, ptr addrspace(5) %arrayidx.i, align 8
  %183 = load volatile i64, ptr addrspace(5) %arrayidx.i107, align 8
  %start.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 8
  %184 = load i64, ptr addrspace(1) %start.i, align 8, !invariant.load !{}
  %sub.i = sub i64 %183, %184
  store volatile i64 %sub.i, ptr addrspace(5) %arrayidx1.i, align 8
  %185 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %186 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i61 = icmp ugt i64 %185, %186
  br i1 %cmp.i61, label %if.end62.i, label %if.end.i62

if.end.i62:
  %187 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i63 = sub i64 %187, %185
  %arrayidx.i64 = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %188 = load volatile i64, ptr addrspace(5) %arrayidx.i64, align 8
  %cmp1.i65.not = icmp ugt i64 %188, %sub.i63
  br i1 %cmp1.i65.not, label %if.end62.i, label %cond.end

if.end62.i:
  %189 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %cmp64.i = icmp ne i64 %189, 0
  %190 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i152 = icmp ne i32 %190, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i152
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i153

lor.lhs.false.i153:
  %arrayidx.i154 = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %191 = load volatile i64, ptr addrspace(5) %arrayidx.i154, align 8
  %192 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i155 = sub i64 %191, %192
  %193 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i156 = icmp ult i64 %sub.i.i155, %193
  br i1 %cmp.i.i156, label %if.end.i158, label %cond.false

if.end.i158:
  %194 = load volatile i64, ptr addrspace(5) %arrayidx.i154, align 8
  %195 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %195, %if.end.i158 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i158 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i446 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i446
  %add.i.i = add i32 %low.0.i.i, %div.i.i446
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i160 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %196 = load i64, ptr addrspace(1) %arrayidx.i.i160, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %196, %194
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i161 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i161, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i162 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i163 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i162
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i163, i64 24
  %197 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i164 = getelementptr i8, ptr addrspace(5) %frame, i32 56
  store volatile i64 %197, ptr addrspace(5) %arrayidx4.i164, align 8
  %198 = load volatile i64, ptr addrspace(5) %arrayidx.i154, align 8
  %199 = load volatile i64, ptr addrspace(5) %arrayidx4.i164, align 8
  %cmp.i8.i = icmp ugt i64 %198, %199
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i167

if.end.i.i167:
  %200 = load volatile i64, ptr addrspace(5) %arrayidx4.i164, align 8
  %sub.i9.i = sub i64 %200, %198
  %arrayidx.i10.i = getelementptr i8, ptr addrspace(5) %frame, i32 32
  %201 = load volatile i64, ptr addrspace(5) %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %201, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp1.i11.i, %if.end.i.i167 ], [ %cmp34.i, %land.rhs.i ], [ %cmp42.i, %if.then41.i ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i44 = getelementptr i8, ptr addrspace(5) %frame, i32 8
  %arrayidx1.i45 = getelementptr i8, ptr addrspace(5) %frame, i32 12
  %202 = load volatile i32, ptr addrspace(5) %arrayidx1.i45, align 4
  %cmp.i47 = icmp ugt i32 %202, -131073
  br i1 %cmp.i47, label %cond.true.i, label %cond.false.i

cond.true.i:
  %203 = load volatile i32, ptr addrspace(5) %arrayidx1.i45, align 4
  br label %key_of.exit

cond.false.i:
  %204 = load volatile i32, ptr addrspace(5) %arrayidx.i44, align 4
  %cmp.i21 = icmp eq i32 %204, 0
  br i1 %cmp.i21, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i32 40
  %205 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i32 16
  %206 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i24 = sub i32 %205, %206
  br label %key_of.exit

cond.false9.i:
  %207 = load volatile i32, ptr addrspace(5) %arrayidx.i44, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %203, %cond.true.i ], [ %sub.i24, %cond.true4.i ], [ %207, %cond.false9.i ]
  %208 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i32 48
  %209 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i = and i32 %209, 16777215
  %add.i23 = add i32 %208, %and.i
  %mul.i = mul i32 %add.i23, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i15 ]
  %idxprom.i11 = sext i32 %slot.0.i to i64
  %arrayidx.i12 = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i11
  %210 = load volatile i32, ptr addrspace(1) %arrayidx.i12, align 4
  %cmp.i13 = icmp eq i32 %210, 0
  br i1 %cmp.i13, label %if.then.i17, label %if.end.i14

if.then.i17:
  %211 = cmpxchg ptr addrspace(1) %arrayidx.i12, i32 %210, i32 %.xor.i monotonic monotonic, align 4
  %212 = extractvalue { i32, i1 } %211, 0
  br label %if.end.i14

if.end.i14:
  %owner.0.i = phi i32 [ %212, %if.then.i17 ], [ %210, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i447 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i447, label %if.else.i, label %if.then9.i15

if.then9.i15:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i11
  %213 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i37 = icmp sgt i32 %213, -1
  br i1 %cmp.i37, label %if.then.i39, label %count.exit

if.then.i39:
  %214 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %215 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i40 = icmp sgt i32 %215, -1
  br i1 %cmp.i40, label %if.then.i42, label %claim.exit

if.then.i42:
  %216 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i16 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i42 ]
  %cmp.i = icmp sgt i32 %retval.0.i16, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %217 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i27.not = icmp eq i64 %217, 0
  %218 = inttoptr i64 %217 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i27.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %218
  %idxprom.i28 = zext nneg i32 %retval.0.i16 to i64
  %arrayidx.i29 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i28
  br label %do.body.i30

do.body.i30:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i32, %do.body.i30 ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i31 = getelementptr i64, ptr addrspace(5) %frame, i32 %word.0.i
  %219 = load volatile i64, ptr addrspace(5) %arrayidx2.i31, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %219, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i32 = add i32 %word.0.i, 1
  %cmp.i33 = icmp slt i32 %inc.i32, 6
  br i1 %cmp.i33, label %do.body.i30, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %220 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i35 = and i32 %220, 16777215
  %cmp7.i36 = icmp eq i32 %and.i35, 16777215
  %.and.i = select i1 %cmp7.i36, i32 -1, i32 %and.i35
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %221 = call i32 @llvm.amdgcn.workgroup.id.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 56
  store volatile i32 %221, ptr addrspace(1) %block.i, align 8
  %222 = call i32 @llvm.amdgcn.workgroup.id.y()
  %arrayidx2.i57 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 60
  store volatile i32 %222, ptr addrspace(1) %arrayidx2.i57, align 4
  %223 = call i32 @llvm.amdgcn.workgroup.id.z()
  %arrayidx4.i58 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 64
  store volatile i32 %223, ptr addrspace(1) %arrayidx4.i58, align 8
  %224 = call i32 @llvm.amdgcn.workitem.id.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 68
  store volatile i32 %224, ptr addrspace(1) %thread.i, align 4
  %225 = call i32 @llvm.amdgcn.workitem.id.y()
  %arrayidx7.i60 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 72
  store volatile i32 %225, ptr addrspace(1) %arrayidx7.i60, align 4
  %226 = call i32 @llvm.amdgcn.workitem.id.z()
  %arrayidx9.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 76
  store volatile i32 %226, ptr addrspace(1) %arrayidx9.i, align 4
  fence seq_cst
  store volatile i32 1, ptr addrspace(1) %arrayidx.i29, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %227 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %227, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %if.then3.i ], [ -1, %if.end.i62 ], [ -1, %if.end43.i ], [ -1, %entry ]
  ret i32 %cond
}

define void @__devsan_mark(i64 %kernel) #0 {
entry:
  %arrayidx = getelementptr i8, ptr addrspace(1) @__devsan_marks, i64 %kernel
  %0 = load i8, ptr addrspace(1) %arrayidx, align 1
  %tobool.not = icmp eq i8 %0, 0
  br i1 %tobool.not, label %if.then, label %if.end

if.then:
  store volatile i8 1, ptr addrspace(1) %arrayidx, align 1
  br label %if.end

if.end:
  ret void
}

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

declare noundef i32 @llvm.amdgcn.workgroup.id.y() #3

declare noundef i32 @llvm.amdgcn.workgroup.id.z() #3

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #3

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #3

attributes #0 = { alwaysinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { cold noinline nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }

!0 = !{i32 1}
!1 = !{!"branch_weights", !"expected", i32 126322569, i32 2021161080}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !3}
!5 = distinct !{!5, !3}
!6 = distinct !{!6, !3}
!7 = distinct !{!7, !3}
!8 = distinct !{!8, !3}
!9 = distinct !{!9, !3}
!10 = distinct !{!10, !3}

define ccc [2 x i64] @__devsan_look_up(i64 %root, i64 %launch) alwaysinline nounwind {
  %bounds = call ccc <2 x i64> @__devsan_bounds(i64 %root, i64 %launch)
  %offset = extractelement <2 x i64> %bounds, i32 0
  %size = extractelement <2 x i64> %bounds, i32 1
  %half = insertvalue [2 x i64] zeroinitializer, i64 %offset, 0
  %whole = insertvalue [2 x i64] %half, i64 %size, 1
  ret [2 x i64] %whole
}
