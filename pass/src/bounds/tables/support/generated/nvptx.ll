; Made from ../support.c by `cargo xtask support`. Do not edit.

@__devsan_state = external addrspace(1) global { { { i64, i32, i32, i64, i64, i64, i64 }, { i64, i64, i64, i32, i32 }, { [64 x i32], [64 x i32], i32, i32 }, [64 x { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }] }, { i64, i64, i64 }, { i64, i64, i64 } }, align 16
@__devsan_marks = external addrspace(1) global [0 x i8], align 1
@__devsan_pieces = external addrspace(1) global [0 x { i64, i64, i64, i64 }], align 32
@__devsan_hints = internal addrspace(1) global [1024 x i32] zeroinitializer, align 4
@__devsan_memos = internal addrspace(1) global [256 x [2 x i64]] zeroinitializer, align 8
@__devsan_convictions = internal addrspace(1) global i32 0, align 4

define i32 @__devsan_dynamic_size() #0 {
entry:
  %0 = call i32 asm "mov.u32 $0, %dynamic_smem_size;", "=r"() #4
  ret i32 %0
}

define <2 x i64> @__devsan_bounds(i64 %root, i64 %launch) #0 {
entry:
  %0 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %cmp = icmp eq i64 %0, 0
  br i1 %cmp, label %if.end29, label %if.then, !prof !2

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
  %and2014.not16 = or i1 %cmp7, %cmp9
  %and2315.not = or i1 %and2014.not16, %cmp12
  br i1 %and2315.not, label %if.end29, label %return, !prof !2

if.end29:
  %9 = inttoptr i64 %root to ptr
  %10 = call i1 @llvm.nvvm.isspacep.shared(ptr %9)
  %11 = call i1 @llvm.nvvm.isspacep.local(ptr %9)
  %12 = select i1 %10, i1 true, i1 %11
  br i1 %12, label %cond.true, label %cond.false

cond.true:
  %and.i = and i64 %root, 255
  %or.i = or disjoint i64 %and.i, -9223372036854775808
  %vecinit1.i = insertelement <2 x i64> <i64 poison, i64 -1>, i64 %or.i, i64 0
  br label %return

cond.false:
  %call32 = call <2 x i64> @__devsan_search(i64 %root, i64 %launch) #5
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit6, %if.then ], [ %vecinit1.i, %cond.true ], [ %call32, %cond.false ]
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
  %and.i21 = and i32 %link.0.i, 1
  %tobool.i.not = icmp eq i32 %and.i21, 0
  br i1 %tobool.i.not, label %for.end.i, label %for.body2.i

for.body2.i:
  %sub.i = add i32 %shift.0.i, -7
  %cmp3.i = icmp slt i32 %sub.i, 0
  br i1 %cmp3.i, label %cond.end.i, label %cond.false.i

cond.false.i:
  %sub.i31 = add nsw i32 %link.0.i, -1
  %sh_prom.i = zext nneg i32 %sub.i to i64
  %shr.i32 = lshr i64 %root, %sh_prom.i
  %conv.i33 = trunc i64 %shr.i32 to i32
  %and.i34 = shl i32 %conv.i33, 2
  %mul.i35 = and i32 %and.i34, 508
  %add.i36 = add i32 %sub.i31, %mul.i35
  %conv.i = zext i32 %add.i36 to i64
  %add.i = add i64 %0, %conv.i
  %3 = inttoptr i64 %add.i to ptr addrspace(1)
  %4 = load i32, ptr addrspace(1) %3, align 4, !invariant.load !{}
  br label %cond.end.i

cond.end.i:
  %cond.i = phi i32 [ %4, %cond.false.i ], [ 0, %for.body2.i ]
  br label %for.cond1.i, !llvm.loop !3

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
  br label %for.cond.i, !llvm.loop !5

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
  %sub.i22 = sub i64 %root, %14
  %15 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i23 = icmp ult i64 %sub.i22, %15
  br i1 %cmp.i23, label %if.then24, label %if.end38

if.then24:
  %mul.i = mul i64 %root, 2654435761
  %shr.i = lshr i64 %mul.i, 22
  %idxprom.i25 = and i64 %shr.i, 1023
  %arrayidx.i26 = getelementptr i32, ptr addrspace(1) @__devsan_hints, i64 %idxprom.i25
  %16 = load i32, ptr addrspace(1) %arrayidx.i26, align 4
  %idxprom1.i = zext i32 %16 to i64
  %arrayidx2.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom1.i
  %17 = load i64, ptr addrspace(1) %arrayidx2.i, align 8, !invariant.load !{}
  %cmp.i27.not = icmp ult i64 %root, %17
  br i1 %cmp.i27.not, label %if.end.i, label %land.lhs.true.i30

land.lhs.true.i30:
  %arrayidx5.i = getelementptr i8, ptr addrspace(1) %arrayidx2.i, i64 32
  %18 = load i64, ptr addrspace(1) %arrayidx5.i, align 8, !invariant.load !{}
  %cmp7.i = icmp ult i64 %root, %18
  br i1 %cmp7.i, label %find_root.exit, label %if.end.i

if.end.i:
  %19 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %19, %if.end.i ], [ %sub.i37, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end.i ], [ %add.low.0.i, %do.body.i ]
  %div.i42 = lshr i32 %left.0.i, 1
  %sub.i37 = sub i32 %left.0.i, %div.i42
  %add.i38 = add i32 %low.0.i, %div.i42
  %idxprom.i39 = zext i32 %add.i38 to i64
  %arrayidx.i40 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i39
  %20 = load i64, ptr addrspace(1) %arrayidx.i40, align 32, !invariant.load !{}
  %cmp.i41.not = icmp ugt i64 %20, %root
  %add.low.0.i = select i1 %cmp.i41.not, i32 %low.0.i, i32 %add.i38
  %cmp1.i = icmp ugt i32 %sub.i37, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  store i32 %add.low.0.i, ptr addrspace(1) %arrayidx.i26, align 4
  br label %find_root.exit

find_root.exit:
  %retval.0.i29 = phi i32 [ %add.low.0.i, %find.exit ], [ %16, %land.lhs.true.i30 ]
  %idxprom = zext i32 %retval.0.i29 to i64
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
  %and.i = and i64 %root, 255
  %or.i = or disjoint i64 %and.i, -9223372036854775808
  %vecinit1.i = insertelement <2 x i64> <i64 poison, i64 -1>, i64 %or.i, i64 0
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit1, %if.then ], [ %vecinit1.i, %if.end38 ], [ %vecinit21, %if.then12 ], [ %vecinit35, %if.then29 ]
  ret <2 x i64> %retval.0
}

define i32 @__devsan_report(ptr addrspace(5) %frame) #2 {
entry:
  %arrayidx.i24 = getelementptr i8, ptr addrspace(5) %frame, i64 8
  %arrayidx1.i25 = getelementptr i8, ptr addrspace(5) %frame, i64 12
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
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %3 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i64 16
  %4 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i = sub i32 %3, %4
  br label %key_of.exit

cond.false9.i:
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i24, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %1, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %5, %cond.false9.i ]
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i64 48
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
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !6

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
  %arrayidx2.i11 = getelementptr i64, ptr addrspace(5) %frame, i64 %idxprom1.i
  %17 = load volatile i64, ptr addrspace(5) %arrayidx2.i11, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %17, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i12 = add i32 %word.0.i, 1
  %cmp.i13 = icmp slt i32 %inc.i12, 6
  br i1 %cmp.i13, label %do.body.i, label %write_record.exit, !llvm.loop !7

write_record.exit:
  %18 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i15 = and i32 %18, 16777215
  %cmp7.i16 = icmp eq i32 %and.i15, 16777215
  %.and.i = select i1 %cmp7.i16, i32 -1, i32 %and.i15
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %19 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 56
  store volatile i32 %19, ptr addrspace(1) %block.i, align 8
  %20 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %arrayidx2.i29 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 60
  store volatile i32 %20, ptr addrspace(1) %arrayidx2.i29, align 4
  %21 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.z()
  %arrayidx4.i30 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 64
  store volatile i32 %21, ptr addrspace(1) %arrayidx4.i30, align 8
  %22 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 68
  store volatile i32 %22, ptr addrspace(1) %thread.i, align 4
  %23 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %arrayidx7.i32 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 72
  store volatile i32 %23, ptr addrspace(1) %arrayidx7.i32, align 4
  %24 = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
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
  %arrayidx.i = getelementptr i8, ptr addrspace(5) %frame, i64 24
  %0 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr addrspace(5) %frame, i64 16
  %1 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %2 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i50 = icmp ugt i64 %1, %2
  br i1 %cmp.i50, label %if.end11.i, label %if.end.i51

if.end.i51:
  %3 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i52 = sub i64 %3, %1
  %arrayidx.i53 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %4 = load volatile i64, ptr addrspace(5) %arrayidx.i53, align 8
  %cmp1.i.not = icmp ugt i64 %4, %sub.i52
  br i1 %cmp1.i.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i55 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i55, align 4
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i59 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i59
  %sub.i60 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i60
  %tobool.i61.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i61.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i38 = getelementptr i8, ptr addrspace(5) %frame, i64 12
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
  %arrayidx.i41 = getelementptr i8, ptr addrspace(5) %frame, i64 8
  %arrayidx1.i42 = getelementptr i8, ptr addrspace(5) %frame, i64 12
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
  %arrayidx33.i = getelementptr i8, ptr addrspace(5) %frame, i64 44
  %14 = load volatile i32, ptr addrspace(5) %arrayidx33.i, align 4
  %15 = add i32 %14, -1
  %cmp34.i = icmp ult i32 %15, -2
  br label %is_excused.exit

if.end35.i:
  %16 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %tobool.i75.not = icmp eq i64 %16, 0
  br i1 %tobool.i75.not, label %cond.end, label %if.end.i79

if.end.i79:
  %arrayidx.i80 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %17 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %shr.i81 = lshr i64 %17, 21
  %conv.i82 = trunc i64 %shr.i81 to i32
  %mul.i117 = mul i32 %conv.i82, -1640531535
  %18 = load volatile i32, ptr addrspace(5) %arrayidx.i41, align 4
  %add.i120 = add i32 %mul.i117, %18
  %mul2.i = mul i32 %add.i120, -1640531535
  %19 = load volatile i32, ptr addrspace(5) %arrayidx1.i42, align 4
  %add5.i = add i32 %mul2.i, %19
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i123 = getelementptr i8, ptr addrspace(5) %frame, i64 48
  %20 = load volatile i64, ptr addrspace(5) %arrayidx7.i123, align 8
  %shr.i124 = lshr i64 %20, 24
  %conv.i125 = trunc i64 %shr.i124 to i32
  %add8.i = add i32 %mul6.i, %conv.i125
  %mul9.i = mul i32 %add8.i, -1640531535
  %21 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i126.not = icmp eq i64 %21, 0
  br i1 %tobool.i126.not, label %choose_memo.exit, label %cond.true.i129

cond.true.i129:
  %22 = inttoptr i64 %21 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %22, i64 80
  %23 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i127 = phi i32 [ %23, %cond.true.i129 ], [ 0, %if.end.i79 ]
  %add10.i = add i32 %mul9.i, %cond.i127
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr addrspace(5) %frame, i64 72
  store volatile i32 %mul11.i, ptr addrspace(5) %arrayidx12.i, align 4
  %24 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr3.i = lshr i32 %24, 24
  %idxprom.i85 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i86 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i85
  %arrayidx5.i87 = getelementptr i8, ptr addrspace(1) %arrayidx4.i86, i64 8
  %25 = load volatile i64, ptr addrspace(1) %arrayidx5.i87, align 8
  %arrayidx6.i = getelementptr i8, ptr addrspace(5) %frame, i64 56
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
  %arrayidx16.i91 = getelementptr i8, ptr addrspace(5) %frame, i64 64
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
  %arrayidx.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %33 = load volatile i64, ptr addrspace(5) %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %33, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %34 = load volatile i32, ptr addrspace(5) %arrayidx.i80, align 4
  %35 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i = and i32 %35, 7
  %notmask225 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask225, -1
  %and4.i.i = and i32 %34, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %cond.end, label %if.end26.i

if.end26.i:
  %36 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %37 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul.i92 = mul i32 %37, -1640531535
  %add.i93 = add i32 %36, %mul.i92
  %arrayidx32.i94 = getelementptr i8, ptr addrspace(5) %frame, i64 4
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
  %arrayidx59.i = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %46 = load volatile i32, ptr addrspace(5) %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %46, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i131 = getelementptr i8, ptr addrspace(5) %frame, i64 76
  store volatile i32 0, ptr addrspace(5) %arrayidx1.i131, align 4
  br label %for.cond.i132

for.cond.i132:
  %47 = load volatile i32, ptr addrspace(5) %arrayidx1.i131, align 4
  %cmp.i135 = icmp ult i32 %47, 4
  br i1 %cmp.i135, label %for.body.i, label %for.end.i

for.body.i:
  %48 = load volatile i32, ptr addrspace(5) %arrayidx1.i131, align 4
  %and.i139 = and i32 %48, 1
  %tobool.i140.not = icmp eq i32 %and.i139, 0
  br i1 %tobool.i140.not, label %for.inc.i, label %cond.true.i154

cond.true.i154:
  %49 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  store volatile i64 %49, ptr addrspace(5) %arrayidx6.i, align 8
  br label %for.cond.i156

for.cond.i156:
  %link.0.i = phi i32 [ 0, %cond.true.i154 ], [ %spec.select17.i, %for.end.i168 ]
  %tree.addr.0.i = phi i32 [ 1, %cond.true.i154 ], [ %inc.i172, %for.end.i168 ]
  %tobool.i157.not = icmp eq i32 %link.0.i, 0
  %cmp.i158 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i159 = select i1 %tobool.i157.not, i1 %cmp.i158, i1 false
  br i1 %spec.select.i159, label %for.body.i163, label %for.cond18.i

for.body.i163:
  %50 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i164 = shl nuw nsw i32 %tree.addr.0.i, 2
  %51 = or disjoint i32 %mul.i164, 64
  %add.i166 = zext nneg i32 %51 to i64
  %add1.i = add i64 %50, %add.i166
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i163 ], [ %add8.i181, %cond.end.i179 ]
  %shift.0.i = phi i32 [ 49, %for.body.i163 ], [ %sub.i173, %cond.end.i179 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i167 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i167, 0
  br i1 %tobool3.i.not, label %for.end.i168, label %for.body4.i

for.body4.i:
  %sub.i173 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i173, 0
  br i1 %cmp5.i, label %cond.end.i179, label %cond.false.i174

cond.false.i174:
  %52 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i176 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i173 to i64
  %shr.i.i = lshr i64 %52, %sh_prom.i.i
  %conv.i.i = trunc i64 %shr.i.i to i32
  %and.i.i177 = shl i32 %conv.i.i, 2
  %mul.i.i = and i32 %and.i.i177, 508
  %add.i.i178 = add i32 %sub.i.i176, %mul.i.i
  %53 = zext i32 %add.i.i178 to i64
  br label %cond.end.i179

cond.end.i179:
  %cond.i180 = phi i64 [ %53, %cond.false.i174 ], [ 0, %for.body4.i ]
  %54 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add8.i181 = add i64 %54, %cond.i180
  br label %for.cond2.i, !llvm.loop !8

for.end.i168:
  %55 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i169 = add i64 %55, %conv9.i
  %56 = inttoptr i64 %add10.i169 to ptr addrspace(1)
  %57 = load volatile i64, ptr addrspace(1) %56, align 8
  %58 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub12.i = sub i64 %58, %57
  %59 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %59, %conv9.i
  %60 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i171 = getelementptr i8, ptr addrspace(1) %60, i64 40
  %61 = load volatile i64, ptr addrspace(1) %reach.i171, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %61
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i172 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i156, !llvm.loop !9

for.cond18.i:
  %word.0.i160 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i156 ]
  %cmp19.i = icmp slt i32 %word.0.i160, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %62 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i160, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %62, %conv24.i
  %63 = inttoptr i64 %add25.i to ptr addrspace(1)
  %64 = load volatile i64, ptr addrspace(1) %63, align 8
  %add26.i = add i32 %word.0.i160, 10
  %idxprom.i161 = sext i32 %add26.i to i64
  %arrayidx27.i162 = getelementptr i64, ptr addrspace(5) %frame, i64 %idxprom.i161
  store volatile i64 %64, ptr addrspace(5) %arrayidx27.i162, align 8
  %inc29.i = add i32 %word.0.i160, 1
  br label %for.cond18.i, !llvm.loop !10

fetch.exit:
  %65 = load volatile i32, ptr addrspace(5) %arrayidx1.i131, align 4
  %and19.i = and i32 %65, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %66 = load volatile i64, ptr addrspace(5) %arrayidx.i41, align 8
  store volatile i64 %66, ptr addrspace(5) %arrayidx16.i91, align 8
  %reach.i183 = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %67 = load volatile i64, ptr addrspace(5) %reach.i183, align 8
  %tobool.i184.not = icmp eq i64 %67, 0
  br i1 %tobool.i184.not, label %judge_inner.exit, label %lor.lhs.false.i186

lor.lhs.false.i186:
  %born.i = getelementptr i8, ptr addrspace(5) %frame, i64 104
  %68 = load volatile i64, ptr addrspace(5) %born.i, align 8
  %69 = load volatile i64, ptr addrspace(5) %arrayidx7.i123, align 8
  %cmp.i204 = icmp ugt i64 %68, %69
  br i1 %cmp.i204, label %judge_inner.exit, label %if.end.i187

if.end.i187:
  %arrayidx1.i13.i = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %70 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %71 = and i32 %70, 61440
  %cmp.i189 = icmp eq i32 %71, 32768
  %died.i = getelementptr i8, ptr addrspace(5) %frame, i64 112
  %72 = load volatile i64, ptr addrspace(5) %died.i, align 8
  %73 = load volatile i64, ptr addrspace(5) %arrayidx7.i123, align 8
  %cmp.i207.not = icmp ugt i64 %72, %73
  br i1 %cmp.i207.not, label %if.else.i191, label %if.then3.i199

if.then3.i199:
  br i1 %cmp.i189, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %74 = load volatile i64, ptr addrspace(5) %tag.i, align 8
  store volatile i64 %74, ptr addrspace(5) %arrayidx16.i91, align 8
  br label %if.end17.i

if.else.i191:
  %flags.i = getelementptr i8, ptr addrspace(5) %frame, i64 140
  %75 = load volatile i32, ptr addrspace(5) %flags.i, align 4
  %and.i222 = and i32 %75, 1
  %tobool.i223.not = icmp eq i32 %and.i222, 0
  br i1 %tobool.i223.not, label %if.then9.i192, label %if.end17.i

if.then9.i192:
  %76 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %start.i210 = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %77 = load volatile i64, ptr addrspace(5) %start.i210, align 8
  %sub.i211 = sub i64 %76, %77
  %size.i213 = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %78 = load volatile i64, ptr addrspace(5) %size.i213, align 8
  %cmp.i.i214 = icmp ugt i64 %sub.i211, %78
  br i1 %cmp.i.i214, label %if.end12.i, label %if.end.i.i215

if.end.i.i215:
  %79 = load volatile i64, ptr addrspace(5) %size.i213, align 8
  %sub.i.i216 = sub i64 %79, %sub.i211
  %arrayidx.i.i217 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %80 = load volatile i64, ptr addrspace(5) %arrayidx.i.i217, align 8
  %cmp1.i.i218.not = icmp ugt i64 %80, %sub.i.i216
  br i1 %cmp1.i.i218.not, label %if.end12.i, label %judge_inner.exit

if.end12.i:
  %tag14.i = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %81 = load volatile i64, ptr addrspace(5) %tag14.i, align 8
  store volatile i64 %81, ptr addrspace(5) %arrayidx16.i91, align 8
  br label %judge_inner.exit

if.end17.i:
  %82 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %and.i.i197 = and i32 %82, -61441
  %shl.i.i198 = select i1 %cmp.i189, i32 4096, i32 0
  %or.i.i = or disjoint i32 %and.i.i197, %shl.i.i198
  store volatile i32 %or.i.i, ptr addrspace(5) %arrayidx1.i13.i, align 4
  br label %judge_inner.exit

judge_inner.exit:
  %cmp34.i153.not = phi i1 [ true, %if.end12.i ], [ true, %if.end17.i ], [ false, %if.end22.i ], [ false, %lor.lhs.false.i186 ], [ false, %if.end.i.i215 ]
  %retval.0.i185 = phi i32 [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end22.i ], [ 1, %lor.lhs.false.i186 ], [ 1, %if.end.i.i215 ]
  br i1 %cmp34.i153.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %83 = load volatile i32, ptr addrspace(5) %arrayidx1.i131, align 4
  %add.i142 = add i32 %83, 1
  store volatile i32 %add.i142, ptr addrspace(5) %arrayidx1.i131, align 4
  br label %for.cond.i132, !llvm.loop !11

for.end.i:
  %84 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %84, 76
  %85 = inttoptr i64 %add41.i to ptr addrspace(1)
  %86 = load volatile i32, ptr addrspace(1) %85, align 4
  %tobool42.i.not = icmp ne i32 %86, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i136 = phi i32 [ %cond43.i, %for.end.i ], [ %retval.0.i185, %judge_inner.exit ]
  switch i32 %retval.0.i136, label %consult.exit.unreachabledefault [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %87 = load volatile i64, ptr addrspace(5) %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %87, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %88 = load volatile i64, ptr addrspace(5) %arrayidx.i80, align 8
  %shr73.i = and i64 %88, -2097152
  %start.i = getelementptr i8, ptr addrspace(5) %frame, i64 88
  store volatile i64 %shr73.i, ptr addrspace(5) %start.i, align 8
  %size.i = getelementptr i8, ptr addrspace(5) %frame, i64 96
  store volatile i64 2097152, ptr addrspace(5) %size.i, align 8
  br label %if.end77.i

if.end77.i:
  %89 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %90 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul82.i.neg = mul i32 %90, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %89
  %91 = load volatile i32, ptr addrspace(5) %arrayidx32.i94, align 4
  %or86.i = or i32 %91, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr addrspace(5) %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %92 = load volatile i64, ptr addrspace(5) %start91.i, align 8
  %93 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv94.i = zext i32 %93 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %92, %shl95.i
  %94 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr99.i = lshr i32 %94, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %95 = load volatile i64, ptr addrspace(5) %size104.i, align 8
  %96 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr107.i = lshr i32 %96, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %95, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i136, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %cond.end

if.end115.i:
  %97 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %97, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i98

if.then118.i:
  %98 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %add119.i = add i32 %98, 1
  store volatile i32 %add119.i, ptr addrspace(1) @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i98:
  %99 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %100 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv123.i = zext i32 %100 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %99, %shl124.i
  %101 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr128.i = lshr i32 %101, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr addrspace(1) %arrayidx130.i, align 8
  %102 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  %103 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr135.i = lshr i32 %103, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr addrspace(1) %arrayidx137.i, i64 8
  store volatile i64 %102, ptr addrspace(1) %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %104 = load volatile i64, ptr addrspace(5) %arrayidx16.i91, align 8
  store volatile i64 %104, ptr addrspace(5) %arrayidx.i41, align 8
  br label %cond.false

consult.exit.unreachabledefault:
  unreachable

if.end62.i:
  %105 = load volatile i64, ptr addrspace(5) %arrayidx.i41, align 8
  %cmp64.i = icmp ne i64 %105, 0
  %106 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i99 = icmp ne i32 %106, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i99
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i100

lor.lhs.false.i100:
  %arrayidx.i101 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %107 = load volatile i64, ptr addrspace(5) %arrayidx.i101, align 8
  %108 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i102 = sub i64 %107, %108
  %109 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i103 = icmp ult i64 %sub.i.i102, %109
  br i1 %cmp.i.i103, label %if.end.i105, label %cond.false

if.end.i105:
  %110 = load volatile i64, ptr addrspace(5) %arrayidx.i101, align 8
  %111 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %111, %if.end.i105 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i105 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i224 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i224
  %add.i.i = add i32 %low.0.i.i, %div.i.i224
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i107 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %112 = load i64, ptr addrspace(1) %arrayidx.i.i107, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %112, %110
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i108 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i108, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i109 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i110 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i109
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i110, i64 24
  %113 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i111 = getelementptr i8, ptr addrspace(5) %frame, i64 56
  store volatile i64 %113, ptr addrspace(5) %arrayidx4.i111, align 8
  %114 = load volatile i64, ptr addrspace(5) %arrayidx.i101, align 8
  %115 = load volatile i64, ptr addrspace(5) %arrayidx4.i111, align 8
  %cmp.i8.i = icmp ugt i64 %114, %115
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i114

if.end.i.i114:
  %116 = load volatile i64, ptr addrspace(5) %arrayidx4.i111, align 8
  %sub.i9.i = sub i64 %116, %114
  %arrayidx.i10.i = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %117 = load volatile i64, ptr addrspace(5) %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %117, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp34.i, %land.rhs.i ], [ %cmp1.i11.i, %if.end.i.i114 ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i33 = getelementptr i8, ptr addrspace(5) %frame, i64 8
  %arrayidx1.i34 = getelementptr i8, ptr addrspace(5) %frame, i64 12
  %118 = load volatile i32, ptr addrspace(5) %arrayidx1.i34, align 4
  %cmp.i36 = icmp ugt i32 %118, -131073
  br i1 %cmp.i36, label %cond.true.i, label %cond.false.i

cond.true.i:
  %119 = load volatile i32, ptr addrspace(5) %arrayidx1.i34, align 4
  br label %key_of.exit

cond.false.i:
  %120 = load volatile i32, ptr addrspace(5) %arrayidx.i33, align 4
  %cmp.i12 = icmp eq i32 %120, 0
  br i1 %cmp.i12, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %121 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i64 16
  %122 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i = sub i32 %121, %122
  br label %key_of.exit

cond.false9.i:
  %123 = load volatile i32, ptr addrspace(5) %arrayidx.i33, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %119, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %123, %cond.false9.i ]
  %124 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i64 48
  %125 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i = and i32 %125, 16777215
  %add.i14 = add i32 %124, %and.i
  %mul.i = mul i32 %add.i14, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i ]
  %idxprom.i = sext i32 %slot.0.i to i64
  %arrayidx.i4 = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i
  %126 = load volatile i32, ptr addrspace(1) %arrayidx.i4, align 4
  %cmp.i5 = icmp eq i32 %126, 0
  br i1 %cmp.i5, label %if.then.i8, label %if.end.i6

if.then.i8:
  %127 = cmpxchg ptr addrspace(1) %arrayidx.i4, i32 %126, i32 %.xor.i monotonic monotonic, align 4
  %128 = extractvalue { i32, i1 } %127, 0
  br label %if.end.i6

if.end.i6:
  %owner.0.i = phi i32 [ %128, %if.then.i8 ], [ %126, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i226 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i226, label %if.else.i, label %if.then9.i

if.then9.i:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !6

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i
  %129 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i26 = icmp sgt i32 %129, -1
  br i1 %cmp.i26, label %if.then.i28, label %count.exit

if.then.i28:
  %130 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %131 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i29 = icmp sgt i32 %131, -1
  br i1 %cmp.i29, label %if.then.i31, label %claim.exit

if.then.i31:
  %132 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i7 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i31 ]
  %cmp.i = icmp sgt i32 %retval.0.i7, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %133 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i17.not = icmp eq i64 %133, 0
  %134 = inttoptr i64 %133 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i17.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %134
  %idxprom.i18 = zext nneg i32 %retval.0.i7 to i64
  %arrayidx.i19 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i18
  br label %do.body.i

do.body.i:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i21, %do.body.i ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i20 = getelementptr i64, ptr addrspace(5) %frame, i64 %idxprom1.i
  %135 = load volatile i64, ptr addrspace(5) %arrayidx2.i20, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %135, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i21 = add i32 %word.0.i, 1
  %cmp.i22 = icmp slt i32 %inc.i21, 6
  br i1 %cmp.i22, label %do.body.i, label %write_record.exit, !llvm.loop !7

write_record.exit:
  %136 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i24 = and i32 %136, 16777215
  %cmp7.i25 = icmp eq i32 %and.i24, 16777215
  %.and.i = select i1 %cmp7.i25, i32 -1, i32 %and.i24
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %137 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 56
  store volatile i32 %137, ptr addrspace(1) %block.i, align 8
  %138 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %arrayidx2.i46 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 60
  store volatile i32 %138, ptr addrspace(1) %arrayidx2.i46, align 4
  %139 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.z()
  %arrayidx4.i47 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 64
  store volatile i32 %139, ptr addrspace(1) %arrayidx4.i47, align 8
  %140 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 68
  store volatile i32 %140, ptr addrspace(1) %thread.i, align 4
  %141 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %arrayidx7.i49 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 72
  store volatile i32 %141, ptr addrspace(1) %arrayidx7.i49, align 4
  %142 = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %arrayidx9.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 76
  store volatile i32 %142, ptr addrspace(1) %arrayidx9.i, align 4
  fence seq_cst
  store volatile i32 1, ptr addrspace(1) %arrayidx.i19, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %143 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %143, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %entry ], [ -1, %if.then3.i ], [ -1, %if.end35.i ], [ -1, %land.lhs.true.i ], [ -1, %if.end77.i ]
  ret i32 %cond
}

define i32 @__devsan_report_any(ptr addrspace(5) %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr addrspace(5) %frame, i64 24
  %0 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr addrspace(5) %frame, i64 16
  %1 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %2 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i67 = icmp ugt i64 %1, %2
  br i1 %cmp.i67, label %if.end11.i, label %if.end.i68

if.end.i68:
  %3 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i69 = sub i64 %3, %1
  %arrayidx.i70 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %4 = load volatile i64, ptr addrspace(5) %arrayidx.i70, align 8
  %cmp1.i71.not = icmp ugt i64 %4, %sub.i69
  br i1 %cmp1.i71.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i74 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %5 = load volatile i32, ptr addrspace(5) %arrayidx.i74, align 4
  %6 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i78 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i78
  %sub.i79 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i79
  %tobool.i80.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i80.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i49 = getelementptr i8, ptr addrspace(5) %frame, i64 12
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
  %arrayidx.i90 = getelementptr i8, ptr addrspace(5) %frame, i64 8
  %arrayidx1.i91 = getelementptr i8, ptr addrspace(5) %frame, i64 12
  %10 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i92.mask = and i32 %10, -65536
  %cmp.i94 = icmp eq i32 %shr.i92.mask, -131072
  br i1 %cmp.i94, label %land.lhs.true15.i, label %if.end20.i

land.lhs.true15.i:
  %arrayidx.i101 = getelementptr i8, ptr addrspace(5) %frame, i64 40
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
  %arrayidx33.i = getelementptr i8, ptr addrspace(5) %frame, i64 44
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
  %arrayidx.i127 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %23 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %shr.i128 = lshr i64 %23, 21
  %conv.i129 = trunc i64 %shr.i128 to i32
  %mul.i171 = mul i32 %conv.i129, -1640531535
  %24 = load volatile i32, ptr addrspace(5) %arrayidx.i90, align 4
  %add.i174 = add i32 %mul.i171, %24
  %mul2.i = mul i32 %add.i174, -1640531535
  %25 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %add5.i = add i32 %mul2.i, %25
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i177 = getelementptr i8, ptr addrspace(5) %frame, i64 48
  %26 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %shr.i178 = lshr i64 %26, 24
  %conv.i179 = trunc i64 %shr.i178 to i32
  %add8.i = add i32 %mul6.i, %conv.i179
  %mul9.i = mul i32 %add8.i, -1640531535
  %27 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i180.not = icmp eq i64 %27, 0
  br i1 %tobool.i180.not, label %choose_memo.exit, label %cond.true.i183

cond.true.i183:
  %28 = inttoptr i64 %27 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %28, i64 80
  %29 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i181 = phi i32 [ %29, %cond.true.i183 ], [ 0, %if.end.i126 ]
  %add10.i = add i32 %mul9.i, %cond.i181
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr addrspace(5) %frame, i64 72
  store volatile i32 %mul11.i, ptr addrspace(5) %arrayidx12.i, align 4
  %30 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr3.i = lshr i32 %30, 24
  %idxprom.i132 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i133 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i132
  %arrayidx5.i134 = getelementptr i8, ptr addrspace(1) %arrayidx4.i133, i64 8
  %31 = load volatile i64, ptr addrspace(1) %arrayidx5.i134, align 8
  %arrayidx6.i = getelementptr i8, ptr addrspace(5) %frame, i64 56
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
  %arrayidx16.i138 = getelementptr i8, ptr addrspace(5) %frame, i64 64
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
  %arrayidx.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %39 = load volatile i64, ptr addrspace(5) %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %39, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %40 = load volatile i32, ptr addrspace(5) %arrayidx.i127, align 4
  %41 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i = and i32 %41, 7
  %notmask444 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask444, -1
  %and4.i.i = and i32 %40, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %judge_by_table.exit, label %if.end26.i

if.end26.i:
  %42 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %43 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul.i139 = mul i32 %43, -1640531535
  %add.i140 = add i32 %42, %mul.i139
  %arrayidx32.i141 = getelementptr i8, ptr addrspace(5) %frame, i64 4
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
  %arrayidx59.i = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %52 = load volatile i32, ptr addrspace(5) %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %52, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i185 = getelementptr i8, ptr addrspace(5) %frame, i64 76
  store volatile i32 0, ptr addrspace(5) %arrayidx1.i185, align 4
  br label %for.cond.i186

for.cond.i186:
  %53 = load volatile i32, ptr addrspace(5) %arrayidx1.i185, align 4
  %cmp.i189 = icmp ult i32 %53, 4
  br i1 %cmp.i189, label %for.body.i, label %for.end.i

for.body.i:
  %54 = load volatile i32, ptr addrspace(5) %arrayidx1.i185, align 4
  %and.i193 = and i32 %54, 1
  %tobool.i194.not.not = icmp eq i32 %and.i193, 0
  br i1 %tobool.i194.not.not, label %land.lhs.true.i195, label %cond.true.i214

land.lhs.true.i195:
  %55 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i23.i.mask = and i32 %55, -65536
  %cmp.i25.i = icmp eq i32 %shr.i23.i.mask, -131072
  br i1 %cmp.i25.i, label %cond.false.i199, label %for.inc.i

cond.true.i214:
  %56 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  br label %cond.end.i

cond.false.i199:
  %57 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %58 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i.i200 = sub i64 %58, %57
  %shl.i.i201 = shl i64 %sub.i.i200, 16
  %shr.i28.i = ashr exact i64 %shl.i.i201, 16
  %add.i.i202 = add i64 %57, %shr.i28.i
  br label %cond.end.i

cond.end.i:
  %cond.i203 = phi i64 [ %56, %cond.true.i214 ], [ %add.i.i202, %cond.false.i199 ]
  store volatile i64 %cond.i203, ptr addrspace(5) %arrayidx6.i, align 8
  %cond16.i = select i1 %tobool.i194.not.not, i32 18, i32 10
  br label %for.cond.i216

for.cond.i216:
  %link.0.i = phi i32 [ 0, %cond.end.i ], [ %spec.select17.i, %for.end.i228 ]
  %tree.addr.0.i = phi i32 [ %and.i193, %cond.end.i ], [ %inc.i232, %for.end.i228 ]
  %tobool.i217.not = icmp eq i32 %link.0.i, 0
  %cmp.i218 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i219 = select i1 %tobool.i217.not, i1 %cmp.i218, i1 false
  br i1 %spec.select.i219, label %for.body.i223, label %for.cond18.i

for.body.i223:
  %59 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i224 = shl nuw nsw i32 %tree.addr.0.i, 2
  %60 = or disjoint i32 %mul.i224, 64
  %add.i226 = zext nneg i32 %60 to i64
  %add1.i = add i64 %59, %add.i226
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i223 ], [ %add8.i243, %cond.end.i241 ]
  %shift.0.i = phi i32 [ 49, %for.body.i223 ], [ %sub.i233, %cond.end.i241 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i227 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i227, 0
  br i1 %tobool3.i.not, label %for.end.i228, label %for.body4.i

for.body4.i:
  %sub.i233 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i233, 0
  br i1 %cmp5.i, label %cond.end.i241, label %cond.false.i234

cond.false.i234:
  %61 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub.i.i236 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i233 to i64
  %shr.i.i237 = lshr i64 %61, %sh_prom.i.i
  %conv.i.i238 = trunc i64 %shr.i.i237 to i32
  %and.i.i239 = shl i32 %conv.i.i238, 2
  %mul.i.i = and i32 %and.i.i239, 508
  %add.i.i240 = add i32 %sub.i.i236, %mul.i.i
  %62 = zext i32 %add.i.i240 to i64
  br label %cond.end.i241

cond.end.i241:
  %cond.i242 = phi i64 [ %62, %cond.false.i234 ], [ 0, %for.body4.i ]
  %63 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add8.i243 = add i64 %63, %cond.i242
  br label %for.cond2.i, !llvm.loop !8

for.end.i228:
  %64 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i229 = add i64 %64, %conv9.i
  %65 = inttoptr i64 %add10.i229 to ptr addrspace(1)
  %66 = load volatile i64, ptr addrspace(1) %65, align 8
  %67 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %sub12.i = sub i64 %67, %66
  %68 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %68, %conv9.i
  %69 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i231 = getelementptr i8, ptr addrspace(1) %69, i64 40
  %70 = load volatile i64, ptr addrspace(1) %reach.i231, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %70
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i232 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i216, !llvm.loop !9

for.cond18.i:
  %word.0.i220 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i216 ]
  %cmp19.i = icmp slt i32 %word.0.i220, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %71 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i220, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %71, %conv24.i
  %72 = inttoptr i64 %add25.i to ptr addrspace(1)
  %73 = load volatile i64, ptr addrspace(1) %72, align 8
  %add26.i = add i32 %cond16.i, %word.0.i220
  %idxprom.i221 = sext i32 %add26.i to i64
  %arrayidx27.i222 = getelementptr i64, ptr addrspace(5) %frame, i64 %idxprom.i221
  store volatile i64 %73, ptr addrspace(5) %arrayidx27.i222, align 8
  %inc29.i = add i32 %word.0.i220, 1
  br label %for.cond18.i, !llvm.loop !10

fetch.exit:
  %74 = load volatile i32, ptr addrspace(5) %arrayidx1.i185, align 4
  %and19.i = and i32 %74, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %75 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  store volatile i64 %75, ptr addrspace(5) %arrayidx16.i138, align 8
  %76 = load volatile i32, ptr addrspace(5) %arrayidx1.i91, align 4
  %shr.i.i210.mask = and i32 %76, -65536
  %cmp.i.i212 = icmp eq i32 %shr.i.i210.mask, -131072
  br i1 %cmp.i.i212, label %cond.true28.i, label %cond.false30.i

cond.true28.i:
  %arrayidx.i244 = getelementptr i8, ptr addrspace(5) %frame, i64 144
  %reach.i245 = getelementptr i8, ptr addrspace(5) %frame, i64 184
  %77 = load volatile i64, ptr addrspace(5) %reach.i245, align 8
  %tobool.i246.not = icmp eq i64 %77, 0
  br i1 %tobool.i246.not, label %cond.end32.i, label %if.end.i248

if.end.i248:
  %78 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %79 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i29.i = sub i64 %79, %78
  %shl.i30.i = shl i64 %sub.i29.i, 16
  %shr.i.i249 = ashr exact i64 %shl.i30.i, 16
  %add.i.i250 = add i64 %78, %shr.i.i249
  store volatile i64 %add.i.i250, ptr addrspace(5) %arrayidx6.i, align 8
  %80 = load volatile i64, ptr addrspace(5) %arrayidx.i244, align 8
  %81 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %cmp.i254 = icmp eq i64 %80, %81
  %born.i349 = getelementptr i8, ptr addrspace(5) %frame, i64 168
  %82 = load volatile i64, ptr addrspace(5) %born.i349, align 8
  %83 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i351 = icmp ugt i64 %82, %83
  br i1 %cmp.i351, label %cond.end32.i, label %lor.lhs.false.i256

lor.lhs.false.i256:
  br i1 %cmp.i254, label %if.end10.i, label %land.lhs.true.i257

land.lhs.true.i257:
  %84 = load volatile i64, ptr addrspace(5) %arrayidx6.i, align 8
  %start.i260 = getelementptr i8, ptr addrspace(5) %frame, i64 152
  %85 = load volatile i64, ptr addrspace(5) %start.i260, align 8
  %sub.i261 = sub i64 %84, %85
  %size.i263 = getelementptr i8, ptr addrspace(5) %frame, i64 160
  %86 = load volatile i64, ptr addrspace(5) %size.i263, align 8
  %cmp8.i = icmp ugt i64 %sub.i261, %86
  br i1 %cmp8.i, label %cond.end32.i, label %if.end10.i

if.end10.i:
  %tag.i = getelementptr i8, ptr addrspace(5) %frame, i64 192
  %87 = load volatile i64, ptr addrspace(5) %tag.i, align 8
  store volatile i64 %87, ptr addrspace(5) %arrayidx16.i138, align 8
  %died.i360 = getelementptr i8, ptr addrspace(5) %frame, i64 176
  %88 = load volatile i64, ptr addrspace(5) %died.i360, align 8
  %89 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i362.not = icmp ugt i64 %88, %89
  br i1 %cmp.i362.not, label %if.else.i266, label %if.then14.i

if.then14.i:
  %arrayidx1.i22.i278 = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %90 = load volatile i32, ptr addrspace(5) %arrayidx1.i22.i278, align 4
  %and.i23.i = and i32 %90, -61441
  %or.i24.i = or disjoint i32 %and.i23.i, 32768
  store volatile i32 %or.i24.i, ptr addrspace(5) %arrayidx1.i22.i278, align 4
  br label %if.end28.i

if.else.i266:
  %91 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i392 = getelementptr i8, ptr addrspace(5) %frame, i64 152
  %92 = load volatile i64, ptr addrspace(5) %start.i392, align 8
  %sub.i393 = sub i64 %91, %92
  %size.i395 = getelementptr i8, ptr addrspace(5) %frame, i64 160
  %93 = load volatile i64, ptr addrspace(5) %size.i395, align 8
  %cmp.i.i396 = icmp ugt i64 %sub.i393, %93
  br i1 %cmp.i.i396, label %if.else18.i, label %if.end.i.i397

if.end.i.i397:
  %94 = load volatile i64, ptr addrspace(5) %size.i395, align 8
  %sub.i.i398 = sub i64 %94, %sub.i393
  %arrayidx.i.i399 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %95 = load volatile i64, ptr addrspace(5) %arrayidx.i.i399, align 8
  %cmp1.i.i400.not = icmp ugt i64 %95, %sub.i.i398
  br i1 %cmp1.i.i400.not, label %if.else18.i, label %if.then16.i

if.then16.i:
  %arrayidx1.i.i268 = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %96 = load volatile i32, ptr addrspace(5) %arrayidx1.i.i268, align 4
  %and.i20.i = and i32 %96, -61441
  %or.i.i = or disjoint i32 %and.i20.i, 24576
  store volatile i32 %or.i.i, ptr addrspace(5) %arrayidx1.i.i268, align 4
  %97 = load volatile i32, ptr addrspace(5) %arrayidx.i127, align 4
  %98 = load volatile i32, ptr addrspace(5) %frame, align 4
  %and.i.i270 = and i32 %98, 7
  %notmask445 = shl nsw i32 -1, %and.i.i270
  %sub.i.i272 = xor i32 %notmask445, -1
  %and4.i.i273 = and i32 %97, %sub.i.i272
  %tobool.i.i274.not = icmp eq i32 %and4.i.i273, 0
  %cond.i276 = zext i1 %tobool.i.i274.not to i32
  br label %cond.end32.i

if.else18.i:
  br i1 %cmp.i254, label %if.then20.i, label %if.else22.i

if.then20.i:
  %99 = load volatile i64, ptr addrspace(5) %arrayidx.i244, align 8
  %100 = load volatile i64, ptr addrspace(5) %start.i392, align 8
  %cmp.i407 = icmp ne i64 %99, %100
  %101 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %102 = load volatile i64, ptr addrspace(5) %start.i392, align 8
  %cmp5.i411 = icmp ult i64 %101, %102
  %or.cond.i = select i1 %cmp.i407, i1 true, i1 %cmp5.i411
  br i1 %or.cond.i, label %if.end.i414, label %cond.end32.i

if.end.i414:
  %reach.i415 = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %103 = load volatile i64, ptr addrspace(5) %reach.i415, align 8
  %tobool.i416.not = icmp eq i64 %103, 0
  br i1 %tobool.i416.not, label %if.then9.i417, label %if.end13.i

if.then9.i417:
  br i1 %cmp5.i411, label %land.rhs.i419, label %cond.end32.i

land.rhs.i419:
  %flags.i = getelementptr i8, ptr addrspace(5) %frame, i64 204
  %104 = load volatile i32, ptr addrspace(5) %flags.i, align 4
  %and.i421 = lshr i32 %104, 1
  %and.i421.lobit = and i32 %and.i421, 1
  br label %cond.end32.i

if.end13.i:
  %born.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 104
  %105 = load volatile i64, ptr addrspace(5) %born.i.i, align 8
  %106 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i.i423 = icmp ugt i64 %105, %106
  br i1 %cmp.i.i423, label %cond.end32.i, label %if.end15.i

if.end15.i:
  %died.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 112
  %107 = load volatile i64, ptr addrspace(5) %died.i.i, align 8
  %108 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i19.i.not = icmp ugt i64 %107, %108
  br i1 %cmp.i19.i.not, label %lor.lhs.false.i424, label %cond.end32.i

lor.lhs.false.i424:
  %109 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %110 = load volatile i64, ptr addrspace(5) %start.i.i, align 8
  %sub.i.i425 = sub i64 %109, %110
  %size.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %111 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp.i.i.i = icmp ugt i64 %sub.i.i425, %111
  br i1 %cmp.i.i.i, label %cond.end32.i, label %if.end.i.i.i

if.end.i.i.i:
  %112 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %sub.i.i.i = sub i64 %112, %sub.i.i425
  %arrayidx.i.i.i = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %113 = load volatile i64, ptr addrspace(5) %arrayidx.i.i.i, align 8
  %cmp1.i.i.i.not = icmp ugt i64 %113, %sub.i.i.i
  br i1 %cmp1.i.i.i.not, label %cond.end32.i, label %if.end19.i

if.end19.i:
  %114 = load volatile i64, ptr addrspace(5) %arrayidx.i244, align 8
  %115 = load volatile i64, ptr addrspace(5) %start.i.i, align 8
  %sub.i428 = sub i64 %114, %115
  %116 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp25.i = icmp eq i64 %sub.i428, %116
  %cmp.i407.not = xor i1 %cmp.i407, true
  %brmerge = or i1 %cmp25.i, %cmp.i407.not
  %.mux = select i1 %cmp25.i, i32 1, i32 0
  br i1 %brmerge, label %cond.end32.i, label %land.lhs.true29.i

land.lhs.true29.i:
  %117 = load volatile i64, ptr addrspace(5) %size.i.i, align 8
  %cmp32.i = icmp ult i64 %sub.i428, %117
  br i1 %cmp32.i, label %land.rhs33.i, label %cond.end32.i

land.rhs33.i:
  %flags.i433 = getelementptr i8, ptr addrspace(5) %frame, i64 140
  %118 = load volatile i32, ptr addrspace(5) %flags.i433, align 4
  %and.i434 = and i32 %118, 1
  %119 = xor i32 %and.i434, 1
  br label %cond.end32.i

if.else22.i:
  %120 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool23.i.not = icmp eq i32 %120, 0
  br i1 %tobool23.i.not, label %if.end28.i, label %cond.end32.i

if.end28.i:
  %reach.i280 = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %121 = load volatile i64, ptr addrspace(5) %reach.i280, align 8
  %tobool.i281.not = icmp eq i64 %121, 0
  br i1 %tobool.i281.not, label %cond.end32.i, label %lor.lhs.false.i283

lor.lhs.false.i283:
  %born.i345 = getelementptr i8, ptr addrspace(5) %frame, i64 104
  %122 = load volatile i64, ptr addrspace(5) %born.i345, align 8
  %123 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i347 = icmp ugt i64 %122, %123
  br i1 %cmp.i347, label %cond.end32.i, label %if.end.i284

if.end.i284:
  %arrayidx1.i13.i = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %124 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %125 = and i32 %124, 61440
  %cmp.i286 = icmp eq i32 %125, 32768
  %died.i356 = getelementptr i8, ptr addrspace(5) %frame, i64 112
  %126 = load volatile i64, ptr addrspace(5) %died.i356, align 8
  %127 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i358.not = icmp ugt i64 %126, %127
  br i1 %cmp.i358.not, label %if.else.i288, label %if.then3.i300

if.then3.i300:
  br i1 %cmp.i286, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i302 = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %128 = load volatile i64, ptr addrspace(5) %tag.i302, align 8
  store volatile i64 %128, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %if.end17.i

if.else.i288:
  %flags.i441 = getelementptr i8, ptr addrspace(5) %frame, i64 140
  %129 = load volatile i32, ptr addrspace(5) %flags.i441, align 4
  %and.i442 = and i32 %129, 1
  %tobool.i443.not = icmp eq i32 %and.i442, 0
  br i1 %tobool.i443.not, label %if.then9.i289, label %if.end17.i

if.then9.i289:
  %130 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i378 = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %131 = load volatile i64, ptr addrspace(5) %start.i378, align 8
  %sub.i379 = sub i64 %130, %131
  %size.i381 = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %132 = load volatile i64, ptr addrspace(5) %size.i381, align 8
  %cmp.i.i382 = icmp ugt i64 %sub.i379, %132
  br i1 %cmp.i.i382, label %if.end12.i, label %if.end.i.i383

if.end.i.i383:
  %133 = load volatile i64, ptr addrspace(5) %size.i381, align 8
  %sub.i.i384 = sub i64 %133, %sub.i379
  %arrayidx.i.i385 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %134 = load volatile i64, ptr addrspace(5) %arrayidx.i.i385, align 8
  %cmp1.i.i386.not = icmp ugt i64 %134, %sub.i.i384
  br i1 %cmp1.i.i386.not, label %if.end12.i, label %cond.end32.i

if.end12.i:
  %tag14.i = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %135 = load volatile i64, ptr addrspace(5) %tag14.i, align 8
  store volatile i64 %135, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %cond.end32.i

if.end17.i:
  %136 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i, align 4
  %and.i.i295 = and i32 %136, -61441
  %shl.i.i296 = select i1 %cmp.i286, i32 4096, i32 0
  %or.i.i297 = or disjoint i32 %and.i.i295, %shl.i.i296
  store volatile i32 %or.i.i297, ptr addrspace(5) %arrayidx1.i13.i, align 4
  br label %cond.end32.i

cond.false30.i:
  %reach.i305 = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %137 = load volatile i64, ptr addrspace(5) %reach.i305, align 8
  %tobool.i306.not = icmp eq i64 %137, 0
  br i1 %tobool.i306.not, label %cond.end32.i, label %lor.lhs.false.i308

lor.lhs.false.i308:
  %born.i = getelementptr i8, ptr addrspace(5) %frame, i64 104
  %138 = load volatile i64, ptr addrspace(5) %born.i, align 8
  %139 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i343 = icmp ugt i64 %138, %139
  br i1 %cmp.i343, label %cond.end32.i, label %if.end.i310

if.end.i310:
  %arrayidx1.i13.i312 = getelementptr i8, ptr addrspace(5) %frame, i64 68
  %140 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i312, align 4
  %141 = and i32 %140, 61440
  %cmp.i315 = icmp eq i32 %141, 32768
  %died.i = getelementptr i8, ptr addrspace(5) %frame, i64 112
  %142 = load volatile i64, ptr addrspace(5) %died.i, align 8
  %143 = load volatile i64, ptr addrspace(5) %arrayidx7.i177, align 8
  %cmp.i354.not = icmp ugt i64 %142, %143
  br i1 %cmp.i354.not, label %if.else.i318, label %if.then3.i335

if.then3.i335:
  br i1 %cmp.i315, label %if.then4.i336, label %if.end17.i326

if.then4.i336:
  %tag.i338 = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %144 = load volatile i64, ptr addrspace(5) %tag.i338, align 8
  store volatile i64 %144, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %if.end17.i326

if.else.i318:
  %flags.i437 = getelementptr i8, ptr addrspace(5) %frame, i64 140
  %145 = load volatile i32, ptr addrspace(5) %flags.i437, align 4
  %and.i438 = and i32 %145, 1
  %tobool.i439.not = icmp eq i32 %and.i438, 0
  br i1 %tobool.i439.not, label %if.then9.i320, label %if.end17.i326

if.then9.i320:
  %146 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %start.i365 = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %147 = load volatile i64, ptr addrspace(5) %start.i365, align 8
  %sub.i366 = sub i64 %146, %147
  %size.i368 = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %148 = load volatile i64, ptr addrspace(5) %size.i368, align 8
  %cmp.i.i369 = icmp ugt i64 %sub.i366, %148
  br i1 %cmp.i.i369, label %if.end12.i322, label %if.end.i.i370

if.end.i.i370:
  %149 = load volatile i64, ptr addrspace(5) %size.i368, align 8
  %sub.i.i371 = sub i64 %149, %sub.i366
  %arrayidx.i.i372 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %150 = load volatile i64, ptr addrspace(5) %arrayidx.i.i372, align 8
  %cmp1.i.i373.not = icmp ugt i64 %150, %sub.i.i371
  br i1 %cmp1.i.i373.not, label %if.end12.i322, label %cond.end32.i

if.end12.i322:
  %tag14.i324 = getelementptr i8, ptr addrspace(5) %frame, i64 128
  %151 = load volatile i64, ptr addrspace(5) %tag14.i324, align 8
  store volatile i64 %151, ptr addrspace(5) %arrayidx16.i138, align 8
  br label %cond.end32.i

if.end17.i326:
  %152 = load volatile i32, ptr addrspace(5) %arrayidx1.i13.i312, align 4
  %and.i.i330 = and i32 %152, -61441
  %shl.i.i331 = select i1 %cmp.i315, i32 4096, i32 0
  %or.i.i332 = or disjoint i32 %and.i.i330, %shl.i.i331
  store volatile i32 %or.i.i332, ptr addrspace(5) %arrayidx1.i13.i312, align 4
  br label %cond.end32.i

cond.end32.i:
  %cond33.i = phi i32 [ 1, %if.end.i.i383 ], [ 2, %cond.true28.i ], [ 0, %lor.lhs.false.i424 ], [ %cond.i276, %if.then16.i ], [ 0, %if.else22.i ], [ 1, %if.end.i248 ], [ 1, %land.lhs.true.i257 ], [ 0, %if.then20.i ], [ 1, %if.end13.i ], [ 0, %if.end15.i ], [ %and.i421.lobit, %land.rhs.i419 ], [ 1, %if.end.i.i370 ], [ 0, %if.end.i.i.i ], [ %.mux, %if.end19.i ], [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end28.i ], [ 1, %lor.lhs.false.i283 ], [ 0, %if.end12.i322 ], [ 0, %if.end17.i326 ], [ 1, %cond.false30.i ], [ 1, %lor.lhs.false.i308 ], [ 0, %if.then9.i417 ], [ 0, %land.lhs.true29.i ], [ %119, %land.rhs33.i ]
  %cmp34.i213.not = icmp eq i32 %cond33.i, 0
  br i1 %cmp34.i213.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %153 = load volatile i32, ptr addrspace(5) %arrayidx1.i185, align 4
  %add.i196 = add i32 %153, 1
  store volatile i32 %add.i196, ptr addrspace(5) %arrayidx1.i185, align 4
  br label %for.cond.i186, !llvm.loop !11

for.end.i:
  %154 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %154, 76
  %155 = inttoptr i64 %add41.i to ptr addrspace(1)
  %156 = load volatile i32, ptr addrspace(1) %155, align 4
  %tobool42.i.not = icmp ne i32 %156, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i190 = phi i32 [ %cond43.i, %for.end.i ], [ %cond33.i, %cond.end32.i ]
  switch i32 %retval.0.i190, label %judge_by_table.exit [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr addrspace(5) %frame, i64 120
  %157 = load volatile i64, ptr addrspace(5) %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %157, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %158 = load volatile i64, ptr addrspace(5) %arrayidx.i127, align 8
  %shr73.i = and i64 %158, -2097152
  %start.i151 = getelementptr i8, ptr addrspace(5) %frame, i64 88
  store volatile i64 %shr73.i, ptr addrspace(5) %start.i151, align 8
  %size.i152 = getelementptr i8, ptr addrspace(5) %frame, i64 96
  store volatile i64 2097152, ptr addrspace(5) %size.i152, align 8
  br label %if.end77.i

if.end77.i:
  %159 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %160 = load volatile i32, ptr addrspace(5) %frame, align 4
  %mul82.i.neg = mul i32 %160, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %159
  %161 = load volatile i32, ptr addrspace(5) %arrayidx32.i141, align 4
  %or86.i = or i32 %161, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr addrspace(5) %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr addrspace(5) %frame, i64 88
  %162 = load volatile i64, ptr addrspace(5) %start91.i, align 8
  %163 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv94.i = zext i32 %163 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %162, %shl95.i
  %164 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr99.i = lshr i32 %164, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr addrspace(5) %frame, i64 96
  %165 = load volatile i64, ptr addrspace(5) %size104.i, align 8
  %166 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr107.i = lshr i32 %166, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %165, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i190, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %judge_by_table.exit

if.end115.i:
  %167 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %167, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i150

if.then118.i:
  %168 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %add119.i = add i32 %168, 1
  store volatile i32 %add119.i, ptr addrspace(1) @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i150:
  %169 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %170 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %conv123.i = zext i32 %170 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %169, %shl124.i
  %171 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr128.i = lshr i32 %171, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr addrspace(1) %arrayidx130.i, align 8
  %172 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  %173 = load volatile i32, ptr addrspace(5) %arrayidx12.i, align 4
  %shr135.i = lshr i32 %173, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr addrspace(1) %arrayidx137.i, i64 8
  store volatile i64 %172, ptr addrspace(1) %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %174 = load volatile i64, ptr addrspace(5) %arrayidx16.i138, align 8
  store volatile i64 %174, ptr addrspace(5) %arrayidx.i90, align 8
  br label %judge_by_table.exit

judge_by_table.exit:
  %retval.0.i125 = phi i32 [ %cond.i124, %if.then.i122 ], [ 1, %land.lhs.true.i ], [ 0, %if.end140.i ], [ %retval.0.i190, %consult.exit ], [ %retval.0.i190, %if.end77.i ]
  %cmp40.i.not = icmp eq i32 %retval.0.i125, 2
  br i1 %cmp40.i.not, label %if.end43.i, label %if.then41.i

if.then41.i:
  %cmp42.i = icmp ne i32 %retval.0.i125, 0
  br label %is_excused.exit

if.end43.i:
  %arrayidx.i107 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %175 = load volatile i64, ptr addrspace(5) %arrayidx.i107, align 8
  %176 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %sub.i109 = sub i64 %176, %175
  %shl.i110 = shl i64 %sub.i109, 16
  %shr.i111 = ashr exact i64 %shl.i110, 16
  %add.i112 = add i64 %175, %shr.i111
  %arrayidx45.i = getelementptr i8, ptr addrspace(5) %frame, i64 56
  store volatile i64 %add.i112, ptr addrspace(5) %arrayidx45.i, align 8
  %177 = load volatile i64, ptr addrspace(5) %arrayidx45.i, align 8
  %178 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i4 = sub i64 %177, %178
  %179 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i5 = icmp ult i64 %sub.i4, %179
  br i1 %cmp.i5, label %if.end49.i, label %cond.end

if.end49.i:
  %180 = load volatile i64, ptr addrspace(5) %arrayidx45.i, align 8
  %181 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %181, %if.end49.i ], [ %sub.i6, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end49.i ], [ %add.low.0.i, %do.body.i ]
  %div.i446 = lshr i32 %left.0.i, 1
  %sub.i6 = sub i32 %left.0.i, %div.i446
  %add.i7 = add i32 %low.0.i, %div.i446
  %idxprom.i8 = zext i32 %add.i7 to i64
  %arrayidx.i9 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i8
  %182 = load i64, ptr addrspace(1) %arrayidx.i9, align 32, !invariant.load !{}
  %cmp.i10.not = icmp ugt i64 %182, %180
  %add.low.0.i = select i1 %cmp.i10.not, i32 %low.0.i, i32 %add.i7
  %cmp1.i = icmp ugt i32 %sub.i6, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  %idxprom.i = zext i32 %add.low.0.i to i64
  %arrayidx52.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i
  store volatile i64 0, ptr addrspace(5) %arrayidx.i90, align 8
  %size.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 16
  %183 = load i64, ptr addrspace(1) %size.i, align 8, !invariant.load !{}
  store volatile i64 %183, ptr addrspace(5) %arrayidx.i, align 8
  %184 = load volatile i64, ptr addrspace(5) %arrayidx.i107, align 8
  %start.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 8
  %185 = load i64, ptr addrspace(1) %start.i, align 8, !invariant.load !{}
  %sub.i = sub i64 %184, %185
  store volatile i64 %sub.i, ptr addrspace(5) %arrayidx1.i, align 8
  %186 = load volatile i64, ptr addrspace(5) %arrayidx1.i, align 8
  %187 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %cmp.i61 = icmp ugt i64 %186, %187
  br i1 %cmp.i61, label %if.end62.i, label %if.end.i62

if.end.i62:
  %188 = load volatile i64, ptr addrspace(5) %arrayidx.i, align 8
  %sub.i63 = sub i64 %188, %186
  %arrayidx.i64 = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %189 = load volatile i64, ptr addrspace(5) %arrayidx.i64, align 8
  %cmp1.i65.not = icmp ugt i64 %189, %sub.i63
  br i1 %cmp1.i65.not, label %if.end62.i, label %cond.end

if.end62.i:
  %190 = load volatile i64, ptr addrspace(5) %arrayidx.i90, align 8
  %cmp64.i = icmp ne i64 %190, 0
  %191 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i153 = icmp ne i32 %191, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i153
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i154

lor.lhs.false.i154:
  %arrayidx.i155 = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %192 = load volatile i64, ptr addrspace(5) %arrayidx.i155, align 8
  %193 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i156 = sub i64 %192, %193
  %194 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i157 = icmp ult i64 %sub.i.i156, %194
  br i1 %cmp.i.i157, label %if.end.i159, label %cond.false

if.end.i159:
  %195 = load volatile i64, ptr addrspace(5) %arrayidx.i155, align 8
  %196 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %196, %if.end.i159 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i159 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i447 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i447
  %add.i.i = add i32 %low.0.i.i, %div.i.i447
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i161 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %197 = load i64, ptr addrspace(1) %arrayidx.i.i161, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %197, %195
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i162 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i162, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i163 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i164 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i163
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i164, i64 24
  %198 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i165 = getelementptr i8, ptr addrspace(5) %frame, i64 56
  store volatile i64 %198, ptr addrspace(5) %arrayidx4.i165, align 8
  %199 = load volatile i64, ptr addrspace(5) %arrayidx.i155, align 8
  %200 = load volatile i64, ptr addrspace(5) %arrayidx4.i165, align 8
  %cmp.i8.i = icmp ugt i64 %199, %200
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i168

if.end.i.i168:
  %201 = load volatile i64, ptr addrspace(5) %arrayidx4.i165, align 8
  %sub.i9.i = sub i64 %201, %199
  %arrayidx.i10.i = getelementptr i8, ptr addrspace(5) %frame, i64 32
  %202 = load volatile i64, ptr addrspace(5) %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %202, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp1.i11.i, %if.end.i.i168 ], [ %cmp34.i, %land.rhs.i ], [ %cmp42.i, %if.then41.i ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i44 = getelementptr i8, ptr addrspace(5) %frame, i64 8
  %arrayidx1.i45 = getelementptr i8, ptr addrspace(5) %frame, i64 12
  %203 = load volatile i32, ptr addrspace(5) %arrayidx1.i45, align 4
  %cmp.i47 = icmp ugt i32 %203, -131073
  br i1 %cmp.i47, label %cond.true.i, label %cond.false.i

cond.true.i:
  %204 = load volatile i32, ptr addrspace(5) %arrayidx1.i45, align 4
  br label %key_of.exit

cond.false.i:
  %205 = load volatile i32, ptr addrspace(5) %arrayidx.i44, align 4
  %cmp.i21 = icmp eq i32 %205, 0
  br i1 %cmp.i21, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr addrspace(5) %frame, i64 40
  %206 = load volatile i32, ptr addrspace(5) %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr addrspace(5) %frame, i64 16
  %207 = load volatile i32, ptr addrspace(5) %arrayidx7.i, align 4
  %sub.i24 = sub i32 %206, %207
  br label %key_of.exit

cond.false9.i:
  %208 = load volatile i32, ptr addrspace(5) %arrayidx.i44, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %204, %cond.true.i ], [ %sub.i24, %cond.true4.i ], [ %208, %cond.false9.i ]
  %209 = load volatile i32, ptr addrspace(5) %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr addrspace(5) %frame, i64 48
  %210 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i = and i32 %210, 16777215
  %add.i23 = add i32 %209, %and.i
  %mul.i = mul i32 %add.i23, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i15 ]
  %idxprom.i11 = sext i32 %slot.0.i to i64
  %arrayidx.i12 = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i11
  %211 = load volatile i32, ptr addrspace(1) %arrayidx.i12, align 4
  %cmp.i13 = icmp eq i32 %211, 0
  br i1 %cmp.i13, label %if.then.i17, label %if.end.i14

if.then.i17:
  %212 = cmpxchg ptr addrspace(1) %arrayidx.i12, i32 %211, i32 %.xor.i monotonic monotonic, align 4
  %213 = extractvalue { i32, i1 } %212, 0
  br label %if.end.i14

if.end.i14:
  %owner.0.i = phi i32 [ %213, %if.then.i17 ], [ %211, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i448 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i448, label %if.else.i, label %if.then9.i15

if.then9.i15:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !6

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i11
  %214 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i37 = icmp sgt i32 %214, -1
  br i1 %cmp.i37, label %if.then.i39, label %count.exit

if.then.i39:
  %215 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %216 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i40 = icmp sgt i32 %216, -1
  br i1 %cmp.i40, label %if.then.i42, label %claim.exit

if.then.i42:
  %217 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i16 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i42 ]
  %cmp.i = icmp sgt i32 %retval.0.i16, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %218 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i27.not = icmp eq i64 %218, 0
  %219 = inttoptr i64 %218 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i27.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %219
  %idxprom.i28 = zext nneg i32 %retval.0.i16 to i64
  %arrayidx.i29 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i28
  br label %do.body.i30

do.body.i30:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i32, %do.body.i30 ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i31 = getelementptr i64, ptr addrspace(5) %frame, i64 %idxprom1.i
  %220 = load volatile i64, ptr addrspace(5) %arrayidx2.i31, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %220, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i32 = add i32 %word.0.i, 1
  %cmp.i33 = icmp slt i32 %inc.i32, 6
  br i1 %cmp.i33, label %do.body.i30, label %write_record.exit, !llvm.loop !7

write_record.exit:
  %221 = load volatile i32, ptr addrspace(5) %arrayidx16.i, align 4
  %and.i35 = and i32 %221, 16777215
  %cmp7.i36 = icmp eq i32 %and.i35, 16777215
  %.and.i = select i1 %cmp7.i36, i32 -1, i32 %and.i35
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %222 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 56
  store volatile i32 %222, ptr addrspace(1) %block.i, align 8
  %223 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %arrayidx2.i57 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 60
  store volatile i32 %223, ptr addrspace(1) %arrayidx2.i57, align 4
  %224 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.z()
  %arrayidx4.i58 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 64
  store volatile i32 %224, ptr addrspace(1) %arrayidx4.i58, align 8
  %225 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 68
  store volatile i32 %225, ptr addrspace(1) %thread.i, align 4
  %226 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %arrayidx7.i60 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 72
  store volatile i32 %226, ptr addrspace(1) %arrayidx7.i60, align 4
  %227 = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %arrayidx9.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 76
  store volatile i32 %227, ptr addrspace(1) %arrayidx9.i, align 4
  fence seq_cst
  store volatile i32 1, ptr addrspace(1) %arrayidx.i29, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %228 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %228, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %if.then3.i ], [ -1, %if.end.i62 ], [ -1, %if.end43.i ], [ -1, %entry ]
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

declare i1 @llvm.nvvm.isspacep.shared(ptr captures(none)) #3

declare i1 @llvm.nvvm.isspacep.local(ptr captures(none)) #3

declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #3

declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #3

declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.z() #3

declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #3

declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #3

declare noundef range(i32 0, 64) i32 @llvm.nvvm.read.ptx.sreg.tid.z() #3

attributes #0 = { alwaysinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { cold noinline nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }

!1 = !{i32 1}
!2 = !{!"branch_weights", !"expected", i32 126322569, i32 2021161080}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.disable"}
!5 = distinct !{!5, !4}
!6 = distinct !{!6, !4}
!7 = distinct !{!7, !4}
!8 = distinct !{!8, !4}
!9 = distinct !{!9, !4}
!10 = distinct !{!10, !4}
!11 = distinct !{!11, !4}

define ccc [2 x i64] @__devsan_look_up(i64 %root, i64 %launch) alwaysinline nounwind {
  %bounds = call ccc <2 x i64> @__devsan_bounds(i64 %root, i64 %launch)
  %offset = extractelement <2 x i64> %bounds, i32 0
  %size = extractelement <2 x i64> %bounds, i32 1
  %half = insertvalue [2 x i64] zeroinitializer, i64 %offset, 0
  %whole = insertvalue [2 x i64] %half, i64 %size, 1
  ret [2 x i64] %whole
}
