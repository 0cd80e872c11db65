; Made from ../support.c by `cargo xtask support`. Do not edit.

@__spirv_BuiltInSubgroupSize = external addrspace(1) constant i32, align 4
@__devsan_state = external addrspace(1) global { { { i64, i32, i32, i64, i64, i64, i64 }, { i64, i64, i64, i32, i32 }, { [64 x i32], [64 x i32], i32, i32 }, [64 x { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }] }, { i64, i64, i64 }, { i64, i64, i64 } }, align 16
@__devsan_marks = external addrspace(1) global [0 x i8], align 1
@__devsan_pieces = external addrspace(1) global [0 x { i64, i64, i64, i64 }], align 32
@__devsan_hints = internal addrspace(1) global [1024 x i32] zeroinitializer, align 4
@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>, align 32
@__spirv_BuiltInLocalInvocationId = external addrspace(1) constant <3 x i64>, align 32
@__devsan_memos = internal addrspace(1) global [256 x [2 x i64]] zeroinitializer, align 8
@__devsan_convictions = internal addrspace(1) global i32 0, align 4

define spir_func i32 @__devsan_sub_group_size() #0 {
entry:
  %0 = load i32, ptr addrspace(1) @__spirv_BuiltInSubgroupSize, align 4
  ret i32 %0
}

define spir_func <2 x i64> @__devsan_bounds(i64 %root, i64 %launch) #0 {
entry:
  %0 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %cmp = icmp eq i64 %0, 0
  br i1 %cmp, label %cond.false, label %if.then, !prof !1

if.then:
  %shr = lshr i64 %root, 4
  %conv2 = trunc i64 %shr to i32
  %mul = mul i32 %conv2, -1640531535
  %shr3 = lshr i32 %mul, 20
  %1 = inttoptr i64 %0 to ptr addrspace(1)
  %starts = getelementptr i8, ptr addrspace(1) %1, i64 512
  %idxprom = zext nneg i32 %shr3 to i64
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
  %owner = getelementptr i8, ptr addrspace(1) %3, i64 56
  %7 = load i32, ptr addrspace(1) %owner, align 8, !invariant.load !{}
  %tobool9 = icmp ne i32 %7, 0
  %conv11 = zext i32 %7 to i64
  %8 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5760), align 16
  %cmp12 = icmp ne i64 %8, %conv11
  %.not.not21 = select i1 %tobool9, i1 %cmp12, i1 false
  %born = getelementptr i8, ptr addrspace(1) %3, i64 24
  %9 = load i64, ptr addrspace(1) %born, align 8, !invariant.load !{}
  %cmp15 = icmp ugt i64 %9, %launch
  %died = getelementptr i8, ptr addrspace(1) %3, i64 32
  %10 = load i64, ptr addrspace(1) %died, align 8, !invariant.load !{}
  %cmp18 = icmp uge i64 %launch, %10
  %and16.not20 = or i1 %cmp7, %.not.not21
  %and2617.not19 = or i1 %and16.not20, %cmp15
  %and2918.not = or i1 %and2617.not19, %cmp18
  br i1 %and2918.not, label %cond.false, label %return, !prof !1

cond.false:
  %call39 = call spir_func <2 x i64> @__devsan_search(i64 %root, i64 %launch) #4
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit6, %if.then ], [ %call39, %cond.false ]
  ret <2 x i64> %retval.0
}

define internal spir_func <2 x i64> @__devsan_search(i64 %root, i64 %launch) #1 {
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
  %and.i23 = and i32 %link.0.i, 1
  %tobool.i.not = icmp eq i32 %and.i23, 0
  br i1 %tobool.i.not, label %for.end.i, label %for.body2.i

for.body2.i:
  %sub.i = add i32 %shift.0.i, -7
  %cmp3.i = icmp slt i32 %sub.i, 0
  br i1 %cmp3.i, label %cond.end.i, label %cond.false.i

cond.false.i:
  %sub.i33 = add nsw i32 %link.0.i, -1
  %sh_prom.i = zext nneg i32 %sub.i to i64
  %shr.i34 = lshr i64 %root, %sh_prom.i
  %conv.i35 = trunc i64 %shr.i34 to i32
  %and.i36 = shl i32 %conv.i35, 2
  %mul.i37 = and i32 %and.i36, 508
  %add.i38 = add i32 %sub.i33, %mul.i37
  %conv.i = zext i32 %add.i38 to i64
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
  br i1 %cmp8.not, label %land.lhs.true, label %if.end45

land.lhs.true:
  %born = getelementptr i8, ptr addrspace(1) %8, i64 24
  %12 = load i64, ptr addrspace(1) %born, align 8, !invariant.load !{}
  %cmp10.not = icmp ugt i64 %12, %launch
  br i1 %cmp10.not, label %if.end45, label %if.then12

if.then12:
  %vecinit14 = insertelement <2 x i64> poison, i64 %sub, i64 0
  %died = getelementptr i8, ptr addrspace(1) %8, i64 32
  %13 = load i64, ptr addrspace(1) %died, align 8, !invariant.load !{}
  %cmp15 = icmp ult i64 %launch, %13
  br i1 %cmp15, label %land.lhs.true17, label %cond.false25

land.lhs.true17:
  %owner = getelementptr i8, ptr addrspace(1) %8, i64 56
  %14 = load i32, ptr addrspace(1) %owner, align 8, !invariant.load !{}
  %tobool18.not = icmp eq i32 %14, 0
  br i1 %tobool18.not, label %cond.end26, label %land.lhs.true19

land.lhs.true19:
  %conv21 = zext i32 %14 to i64
  %15 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5760), align 16, !invariant.load !{}
  %cmp22.not = icmp eq i64 %15, %conv21
  br i1 %cmp22.not, label %cond.end26, label %cond.false25

cond.false25:
  br label %cond.end26

cond.end26:
  %cond27 = phi i64 [ 0, %cond.false25 ], [ %10, %land.lhs.true19 ], [ %10, %land.lhs.true17 ]
  %vecinit28 = insertelement <2 x i64> %vecinit14, i64 %cond27, i64 1
  br label %return

if.else:
  %16 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i24 = sub i64 %root, %16
  %17 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i25 = icmp ult i64 %sub.i24, %17
  br i1 %cmp.i25, label %if.then31, label %if.end45

if.then31:
  %conv.i26 = trunc i64 %root to i32
  %mul.i = mul i32 %conv.i26, -1640531535
  %shr.i = lshr i32 %mul.i, 22
  %idxprom.i27 = zext nneg i32 %shr.i to i64
  %arrayidx.i28 = getelementptr i32, ptr addrspace(1) @__devsan_hints, i64 %idxprom.i27
  %18 = load i32, ptr addrspace(1) %arrayidx.i28, align 4
  %idxprom1.i = zext i32 %18 to i64
  %arrayidx2.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom1.i
  %19 = load i64, ptr addrspace(1) %arrayidx2.i, align 8, !invariant.load !{}
  %cmp.i29.not = icmp ult i64 %root, %19
  br i1 %cmp.i29.not, label %if.end.i, label %land.lhs.true.i32

land.lhs.true.i32:
  %arrayidx5.i = getelementptr i8, ptr addrspace(1) %arrayidx2.i, i64 32
  %20 = load i64, ptr addrspace(1) %arrayidx5.i, align 8, !invariant.load !{}
  %cmp7.i = icmp ult i64 %root, %20
  br i1 %cmp7.i, label %find_root.exit, label %if.end.i

if.end.i:
  %21 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %21, %if.end.i ], [ %sub.i39, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end.i ], [ %add.low.0.i, %do.body.i ]
  %div.i44 = lshr i32 %left.0.i, 1
  %sub.i39 = sub i32 %left.0.i, %div.i44
  %add.i40 = add i32 %low.0.i, %div.i44
  %idxprom.i41 = zext i32 %add.i40 to i64
  %arrayidx.i42 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i41
  %22 = load i64, ptr addrspace(1) %arrayidx.i42, align 32, !invariant.load !{}
  %cmp.i43.not = icmp ugt i64 %22, %root
  %add.low.0.i = select i1 %cmp.i43.not, i32 %low.0.i, i32 %add.i40
  %cmp1.i = icmp ugt i32 %sub.i39, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  store i32 %add.low.0.i, ptr addrspace(1) %arrayidx.i28, align 4
  br label %find_root.exit

find_root.exit:
  %retval.0.i31 = phi i32 [ %add.low.0.i, %find.exit ], [ %18, %land.lhs.true.i32 ]
  %idxprom = zext i32 %retval.0.i31 to i64
  %arrayidx = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom
  %size33 = getelementptr i8, ptr addrspace(1) %arrayidx, i64 16
  %23 = load i64, ptr addrspace(1) %size33, align 8, !invariant.load !{}
  %cmp34.not = icmp eq i64 %23, -1
  br i1 %cmp34.not, label %if.end45, label %if.then36

if.then36:
  %start38 = getelementptr i8, ptr addrspace(1) %arrayidx, i64 8
  %24 = load i64, ptr addrspace(1) %start38, align 8, !invariant.load !{}
  %sub39 = sub i64 %root, %24
  %vecinit40 = insertelement <2 x i64> poison, i64 %sub39, i64 0
  %vecinit42 = insertelement <2 x i64> %vecinit40, i64 %23, i64 1
  br label %return

if.end45:
  %and.i = and i64 %root, 255
  %or.i = or disjoint i64 %and.i, -9223372036854775808
  %vecinit1.i = insertelement <2 x i64> <i64 poison, i64 -1>, i64 %or.i, i64 0
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit1, %if.then ], [ %vecinit1.i, %if.end45 ], [ %vecinit28, %cond.end26 ], [ %vecinit42, %if.then36 ]
  ret <2 x i64> %retval.0
}

define spir_func i32 @__devsan_report(ptr %frame) #2 {
entry:
  %arrayidx.i24 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i25 = getelementptr i8, ptr %frame, i64 12
  %0 = load volatile i32, ptr %arrayidx1.i25, align 4
  %cmp.i27 = icmp ugt i32 %0, -131073
  br i1 %cmp.i27, label %cond.true.i, label %cond.false.i

cond.true.i:
  %1 = load volatile i32, ptr %arrayidx1.i25, align 4
  br label %key_of.exit

cond.false.i:
  %2 = load volatile i32, ptr %arrayidx.i24, align 4
  %cmp.i5 = icmp eq i32 %2, 0
  br i1 %cmp.i5, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr %frame, i64 40
  %3 = load volatile i32, ptr %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr %frame, i64 16
  %4 = load volatile i32, ptr %arrayidx7.i, align 4
  %sub.i = sub i32 %3, %4
  br label %key_of.exit

cond.false9.i:
  %5 = load volatile i32, ptr %arrayidx.i24, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %1, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %5, %cond.false9.i ]
  %6 = load volatile i32, ptr %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr %frame, i64 48
  %7 = load volatile i32, ptr %arrayidx16.i, align 4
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
  %or.i31 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i31, label %if.else.i, label %if.then9.i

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
  %arrayidx2.i11 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %17 = load volatile i64, ptr %arrayidx2.i11, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %17, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i12 = add i32 %word.0.i, 1
  %cmp.i13 = icmp slt i32 %inc.i12, 6
  br i1 %cmp.i13, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %18 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i15 = and i32 %18, 16777215
  %cmp7.i16 = icmp eq i32 %and.i15, 16777215
  %.and.i = select i1 %cmp7.i16, i32 -1, i32 %and.i15
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %19 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv.i28 = extractelement <6 x i32> %19, i64 0
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 56
  store volatile i32 %conv.i28, ptr addrspace(1) %block.i, align 8
  %conv1.i = extractelement <6 x i32> %19, i64 2
  %arrayidx3.i30 = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 60
  store volatile i32 %conv1.i, ptr addrspace(1) %arrayidx3.i30, align 4
  %20 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv4.i = extractelement <6 x i32> %20, i64 4
  %arrayidx6.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 64
  store volatile i32 %conv4.i, ptr addrspace(1) %arrayidx6.i, align 8
  %21 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv7.i = extractelement <6 x i32> %21, i64 0
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 68
  store volatile i32 %conv7.i, ptr addrspace(1) %thread.i, align 4
  %conv9.i = extractelement <6 x i32> %21, i64 2
  %arrayidx11.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 72
  store volatile i32 %conv9.i, ptr addrspace(1) %arrayidx11.i, align 4
  %22 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv12.i = extractelement <6 x i32> %22, i64 4
  %arrayidx14.i = getelementptr i8, ptr addrspace(1) %arrayidx.i10, i64 76
  store volatile i32 %conv12.i, ptr addrspace(1) %arrayidx14.i, align 4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  store volatile i32 1, ptr addrspace(1) %arrayidx.i10, align 8
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  br label %record.exit

record.exit:
  %23 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  ret i32 %23
}

define spir_func i32 @__devsan_report_granted(ptr %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr %frame, i64 24
  %0 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr %frame, i64 16
  %1 = load volatile i64, ptr %arrayidx1.i, align 8
  %2 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i48 = icmp ugt i64 %1, %2
  br i1 %cmp.i48, label %if.end11.i, label %if.end.i49

if.end.i49:
  %3 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i50 = sub i64 %3, %1
  %arrayidx.i51 = getelementptr i8, ptr %frame, i64 32
  %4 = load volatile i64, ptr %arrayidx.i51, align 8
  %cmp1.i.not = icmp ugt i64 %4, %sub.i50
  br i1 %cmp1.i.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i53 = getelementptr i8, ptr %frame, i64 40
  %5 = load volatile i32, ptr %arrayidx.i53, align 4
  %6 = load volatile i32, ptr %frame, align 4
  %and.i57 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i57
  %sub.i58 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i58
  %tobool.i59.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i59.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i38 = getelementptr i8, ptr %frame, i64 12
  %7 = load volatile i32, ptr %arrayidx1.i38, align 4
  %cmp.i40 = icmp ugt i32 %7, -131073
  br i1 %cmp.i40, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr %arrayidx1.i38, align 4
  %and.i62 = and i32 %8, -61441
  %or.i63 = or disjoint i32 %and.i62, 24576
  store volatile i32 %or.i63, ptr %arrayidx1.i38, align 4
  br label %cond.false

if.end11.i:
  %arrayidx.i41 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i42 = getelementptr i8, ptr %frame, i64 12
  %9 = load volatile i32, ptr %arrayidx1.i42, align 4
  %cmp.i44 = icmp ugt i32 %9, -131073
  br i1 %cmp.i44, label %if.then22.i, label %if.end62.i

if.then22.i:
  %10 = load volatile i32, ptr %arrayidx1.i42, align 4
  %11 = and i32 %10, 61440
  %cmp28.i = icmp samesign ult i32 %11, 28672
  br i1 %cmp28.i, label %if.then29.i, label %if.end35.i

if.then29.i:
  %12 = load volatile i32, ptr %arrayidx1.i42, align 4
  %13 = and i32 %12, 61440
  %cmp31.i = icmp eq i32 %13, 8192
  br i1 %cmp31.i, label %land.rhs.i, label %cond.false

land.rhs.i:
  %arrayidx33.i = getelementptr i8, ptr %frame, i64 44
  %14 = load volatile i32, ptr %arrayidx33.i, align 4
  %15 = add i32 %14, -1
  %cmp34.i = icmp ult i32 %15, -2
  br label %is_excused.exit

if.end35.i:
  %16 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %tobool.i73.not = icmp eq i64 %16, 0
  br i1 %tobool.i73.not, label %cond.end, label %if.end.i77

if.end.i77:
  %arrayidx.i78 = getelementptr i8, ptr %frame, i64 40
  %17 = load volatile i64, ptr %arrayidx.i78, align 8
  %shr.i79 = lshr i64 %17, 21
  %conv.i80 = trunc i64 %shr.i79 to i32
  %mul.i118 = mul i32 %conv.i80, -1640531535
  %18 = load volatile i32, ptr %arrayidx.i41, align 4
  %add.i121 = add i32 %mul.i118, %18
  %mul2.i = mul i32 %add.i121, -1640531535
  %19 = load volatile i32, ptr %arrayidx1.i42, align 4
  %add5.i = add i32 %mul2.i, %19
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i124 = getelementptr i8, ptr %frame, i64 48
  %20 = load volatile i64, ptr %arrayidx7.i124, align 8
  %shr.i125 = lshr i64 %20, 24
  %conv.i126 = trunc i64 %shr.i125 to i32
  %add8.i = add i32 %mul6.i, %conv.i126
  %mul9.i = mul i32 %add8.i, -1640531535
  %21 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i127.not = icmp eq i64 %21, 0
  br i1 %tobool.i127.not, label %choose_memo.exit, label %cond.true.i130

cond.true.i130:
  %22 = inttoptr i64 %21 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %22, i64 80
  %23 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i128 = phi i32 [ %23, %cond.true.i130 ], [ 0, %if.end.i77 ]
  %add10.i = add i32 %mul9.i, %cond.i128
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr %frame, i64 72
  store volatile i32 %mul11.i, ptr %arrayidx12.i, align 4
  %24 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr3.i = lshr i32 %24, 24
  %idxprom.i83 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i84 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i83
  %arrayidx5.i85 = getelementptr i8, ptr addrspace(1) %arrayidx4.i84, i64 8
  %25 = load volatile i64, ptr addrspace(1) %arrayidx5.i85, align 8
  %arrayidx6.i86 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %25, ptr %arrayidx6.i86, align 8
  %26 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr9.i = lshr i32 %26, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i88 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom10.i
  %27 = load volatile i64, ptr addrspace(1) %arrayidx11.i88, align 8
  %28 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv15.i = zext i32 %28 to i64
  %shl.i90 = shl nuw i64 %conv15.i, 32
  %sub.i91 = sub i64 %27, %shl.i90
  %arrayidx16.i92 = getelementptr i8, ptr %frame, i64 64
  store volatile i64 %sub.i91, ptr %arrayidx16.i92, align 8
  %29 = load volatile i64, ptr %arrayidx.i78, align 8
  %30 = load volatile i64, ptr %arrayidx16.i92, align 8
  %sub19.i = sub i64 %29, %30
  %31 = load volatile i64, ptr %arrayidx6.i86, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %31
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %32 = load volatile i64, ptr %arrayidx6.i86, align 8
  %sub.i.i = sub i64 %32, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr %frame, i64 32
  %33 = load volatile i64, ptr %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %33, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %34 = load volatile i32, ptr %arrayidx.i78, align 4
  %35 = load volatile i32, ptr %frame, align 4
  %and.i.i = and i32 %35, 7
  %notmask228 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask228, -1
  %and4.i.i = and i32 %34, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %cond.end, label %if.end26.i

if.end26.i:
  %36 = load volatile i32, ptr %arrayidx12.i, align 4
  %37 = load volatile i32, ptr %frame, align 4
  %mul.i93 = mul i32 %37, -1640531535
  %add.i94 = add i32 %36, %mul.i93
  %arrayidx32.i95 = getelementptr i8, ptr %frame, i64 4
  %38 = load volatile i32, ptr %arrayidx32.i95, align 4
  %or.i96 = or i32 %38, 1
  %add33.i = add i32 %add.i94, %or.i96
  store volatile i32 %add33.i, ptr %arrayidx12.i, align 4
  %39 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr38.i = lshr i32 %39, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr addrspace(1) %arrayidx40.i, i64 8
  %40 = load volatile i64, ptr addrspace(1) %arrayidx41.i, align 8
  store volatile i64 %40, ptr %arrayidx16.i92, align 8
  %41 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr45.i = lshr i32 %41, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom46.i
  %42 = load volatile i64, ptr addrspace(1) %arrayidx47.i, align 8
  %43 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv51.i = zext i32 %43 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %42, %shl52.i
  store volatile i64 %sub53.i, ptr %arrayidx6.i86, align 8
  %44 = load volatile i64, ptr %arrayidx6.i86, align 8
  %45 = load volatile i64, ptr %arrayidx16.i92, align 8
  %cmp.i97.not = icmp eq i64 %44, %45
  br i1 %cmp.i97.not, label %lor.lhs.false.i98, label %if.then63.i

lor.lhs.false.i98:
  %arrayidx59.i = getelementptr i8, ptr %frame, i64 68
  %46 = load volatile i32, ptr %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %46, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i132 = getelementptr i8, ptr %frame, i64 76
  store volatile i32 0, ptr %arrayidx1.i132, align 4
  br label %for.cond.i133

for.cond.i133:
  %47 = load volatile i32, ptr %arrayidx1.i132, align 4
  %cmp.i136 = icmp ult i32 %47, 4
  br i1 %cmp.i136, label %for.body.i, label %for.end.i

for.body.i:
  %48 = load volatile i32, ptr %arrayidx1.i132, align 4
  %and.i140 = and i32 %48, 1
  %tobool.i141.not = icmp eq i32 %and.i140, 0
  br i1 %tobool.i141.not, label %for.inc.i, label %cond.true.i155

cond.true.i155:
  %49 = load volatile i64, ptr %arrayidx.i78, align 8
  store volatile i64 %49, ptr %arrayidx6.i86, align 8
  br label %for.cond.i157

for.cond.i157:
  %link.0.i = phi i32 [ 0, %cond.true.i155 ], [ %spec.select17.i, %for.end.i169 ]
  %tree.addr.0.i = phi i32 [ 1, %cond.true.i155 ], [ %inc.i174, %for.end.i169 ]
  %tobool.i158.not = icmp eq i32 %link.0.i, 0
  %cmp.i159 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i160 = select i1 %tobool.i158.not, i1 %cmp.i159, i1 false
  br i1 %spec.select.i160, label %for.body.i164, label %for.cond18.i

for.body.i164:
  %50 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i165 = shl nuw nsw i32 %tree.addr.0.i, 2
  %51 = or disjoint i32 %mul.i165, 64
  %add.i167 = zext nneg i32 %51 to i64
  %add1.i = add i64 %50, %add.i167
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i164 ], [ %add8.i184, %cond.end.i181 ]
  %shift.0.i = phi i32 [ 49, %for.body.i164 ], [ %sub.i175, %cond.end.i181 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i168 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i168, 0
  br i1 %tobool3.i.not, label %for.end.i169, label %for.body4.i

for.body4.i:
  %sub.i175 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i175, 0
  br i1 %cmp5.i, label %cond.end.i181, label %cond.false.i176

cond.false.i176:
  %52 = load volatile i64, ptr %arrayidx6.i86, align 8
  %sub.i.i178 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i175 to i64
  %shr.i.i = lshr i64 %52, %sh_prom.i.i
  %conv.i.i = trunc i64 %shr.i.i to i32
  %and.i.i179 = shl i32 %conv.i.i, 2
  %mul.i.i = and i32 %and.i.i179, 508
  %add.i.i180 = add i32 %sub.i.i178, %mul.i.i
  br label %cond.end.i181

cond.end.i181:
  %cond.i182 = phi i32 [ %add.i.i180, %cond.false.i176 ], [ 0, %for.body4.i ]
  %53 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv7.i183 = zext i32 %cond.i182 to i64
  %add8.i184 = add i64 %53, %conv7.i183
  br label %for.cond2.i, !llvm.loop !7

for.end.i169:
  %54 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i170 = zext i32 %link.1.i to i64
  %add10.i171 = add i64 %54, %conv9.i170
  %55 = inttoptr i64 %add10.i171 to ptr addrspace(1)
  %56 = load volatile i64, ptr addrspace(1) %55, align 8
  %57 = load volatile i64, ptr %arrayidx6.i86, align 8
  %sub12.i = sub i64 %57, %56
  %58 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %58, %conv9.i170
  %59 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i173 = getelementptr i8, ptr addrspace(1) %59, i64 40
  %60 = load volatile i64, ptr addrspace(1) %reach.i173, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %60
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i174 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i157, !llvm.loop !8

for.cond18.i:
  %word.0.i161 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i157 ]
  %cmp19.i = icmp slt i32 %word.0.i161, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %61 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i161, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %61, %conv24.i
  %62 = inttoptr i64 %add25.i to ptr addrspace(1)
  %63 = load volatile i64, ptr addrspace(1) %62, align 8
  %add26.i = add i32 %word.0.i161, 10
  %idxprom.i162 = sext i32 %add26.i to i64
  %arrayidx27.i163 = getelementptr i64, ptr %frame, i64 %idxprom.i162
  store volatile i64 %63, ptr %arrayidx27.i163, align 8
  %inc29.i = add i32 %word.0.i161, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %64 = load volatile i32, ptr %arrayidx1.i132, align 4
  %and19.i = and i32 %64, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %65 = load volatile i64, ptr %arrayidx.i41, align 8
  store volatile i64 %65, ptr %arrayidx16.i92, align 8
  %reach.i186 = getelementptr i8, ptr %frame, i64 120
  %66 = load volatile i64, ptr %reach.i186, align 8
  %tobool.i187.not = icmp eq i64 %66, 0
  br i1 %tobool.i187.not, label %judge_inner.exit, label %lor.lhs.false.i189

lor.lhs.false.i189:
  %born.i = getelementptr i8, ptr %frame, i64 104
  %67 = load volatile i64, ptr %born.i, align 8
  %68 = load volatile i64, ptr %arrayidx7.i124, align 8
  %cmp.i207 = icmp ugt i64 %67, %68
  br i1 %cmp.i207, label %judge_inner.exit, label %if.end.i190

if.end.i190:
  %arrayidx1.i13.i = getelementptr i8, ptr %frame, i64 68
  %69 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %70 = and i32 %69, 61440
  %cmp.i192 = icmp eq i32 %70, 32768
  %died.i = getelementptr i8, ptr %frame, i64 112
  %71 = load volatile i64, ptr %died.i, align 8
  %72 = load volatile i64, ptr %arrayidx7.i124, align 8
  %cmp.i210.not = icmp ugt i64 %71, %72
  br i1 %cmp.i210.not, label %if.else.i194, label %if.then3.i202

if.then3.i202:
  br i1 %cmp.i192, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i = getelementptr i8, ptr %frame, i64 128
  %73 = load volatile i64, ptr %tag.i, align 8
  store volatile i64 %73, ptr %arrayidx16.i92, align 8
  br label %if.end17.i

if.else.i194:
  %flags.i = getelementptr i8, ptr %frame, i64 140
  %74 = load volatile i32, ptr %flags.i, align 4
  %and.i225 = and i32 %74, 1
  %tobool.i226.not = icmp eq i32 %and.i225, 0
  br i1 %tobool.i226.not, label %if.then9.i195, label %if.end17.i

if.then9.i195:
  %75 = load volatile i64, ptr %arrayidx.i78, align 8
  %start.i213 = getelementptr i8, ptr %frame, i64 88
  %76 = load volatile i64, ptr %start.i213, align 8
  %sub.i214 = sub i64 %75, %76
  %size.i216 = getelementptr i8, ptr %frame, i64 96
  %77 = load volatile i64, ptr %size.i216, align 8
  %cmp.i.i217 = icmp ugt i64 %sub.i214, %77
  br i1 %cmp.i.i217, label %if.end12.i, label %if.end.i.i218

if.end.i.i218:
  %78 = load volatile i64, ptr %size.i216, align 8
  %sub.i.i219 = sub i64 %78, %sub.i214
  %arrayidx.i.i220 = getelementptr i8, ptr %frame, i64 32
  %79 = load volatile i64, ptr %arrayidx.i.i220, align 8
  %cmp1.i.i221.not = icmp ugt i64 %79, %sub.i.i219
  br i1 %cmp1.i.i221.not, label %if.end12.i, label %judge_inner.exit

if.end12.i:
  %tag14.i = getelementptr i8, ptr %frame, i64 128
  %80 = load volatile i64, ptr %tag14.i, align 8
  store volatile i64 %80, ptr %arrayidx16.i92, align 8
  br label %judge_inner.exit

if.end17.i:
  %81 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %and.i.i200 = and i32 %81, -61441
  %shl.i.i201 = select i1 %cmp.i192, i32 4096, i32 0
  %or.i.i = or disjoint i32 %and.i.i200, %shl.i.i201
  store volatile i32 %or.i.i, ptr %arrayidx1.i13.i, align 4
  br label %judge_inner.exit

judge_inner.exit:
  %cmp34.i154.not = phi i1 [ true, %if.end12.i ], [ true, %if.end17.i ], [ false, %if.end22.i ], [ false, %lor.lhs.false.i189 ], [ false, %if.end.i.i218 ]
  %retval.0.i188 = phi i32 [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end22.i ], [ 1, %lor.lhs.false.i189 ], [ 1, %if.end.i.i218 ]
  br i1 %cmp34.i154.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %82 = load volatile i32, ptr %arrayidx1.i132, align 4
  %add.i143 = add i32 %82, 1
  store volatile i32 %add.i143, ptr %arrayidx1.i132, align 4
  br label %for.cond.i133, !llvm.loop !10

for.end.i:
  %83 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %83, 76
  %84 = inttoptr i64 %add41.i to ptr addrspace(1)
  %85 = load volatile i32, ptr addrspace(1) %84, align 4
  %tobool42.i.not = icmp ne i32 %85, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i137 = phi i32 [ %cond43.i, %for.end.i ], [ %retval.0.i188, %judge_inner.exit ]
  switch i32 %retval.0.i137, label %consult.exit.unreachabledefault [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr %frame, i64 120
  %86 = load volatile i64, ptr %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %86, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %87 = load volatile i64, ptr %arrayidx.i78, align 8
  %shr73.i = and i64 %87, -2097152
  %start.i = getelementptr i8, ptr %frame, i64 88
  store volatile i64 %shr73.i, ptr %start.i, align 8
  %size.i = getelementptr i8, ptr %frame, i64 96
  store volatile i64 2097152, ptr %size.i, align 8
  br label %if.end77.i

if.end77.i:
  %88 = load volatile i32, ptr %arrayidx12.i, align 4
  %89 = load volatile i32, ptr %frame, align 4
  %mul82.i.neg = mul i32 %89, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %88
  %90 = load volatile i32, ptr %arrayidx32.i95, align 4
  %or86.i = or i32 %90, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr %frame, i64 88
  %91 = load volatile i64, ptr %start91.i, align 8
  %92 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv94.i = zext i32 %92 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %91, %shl95.i
  %93 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr99.i = lshr i32 %93, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr %frame, i64 96
  %94 = load volatile i64, ptr %size104.i, align 8
  %95 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr107.i = lshr i32 %95, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %94, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i137, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %cond.end

if.end115.i:
  %96 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %96, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i99

if.then118.i:
  %97 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %add119.i = add i32 %97, 1
  store volatile i32 %add119.i, ptr addrspace(1) @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i99:
  %98 = load volatile i64, ptr %arrayidx16.i92, align 8
  %99 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv123.i = zext i32 %99 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %98, %shl124.i
  %100 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr128.i = lshr i32 %100, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr addrspace(1) %arrayidx130.i, align 8
  %101 = load volatile i64, ptr %arrayidx16.i92, align 8
  %102 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr135.i = lshr i32 %102, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr addrspace(1) %arrayidx137.i, i64 8
  store volatile i64 %101, ptr addrspace(1) %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %103 = load volatile i64, ptr %arrayidx16.i92, align 8
  store volatile i64 %103, ptr %arrayidx.i41, align 8
  br label %cond.false

consult.exit.unreachabledefault:
  unreachable

if.end62.i:
  %104 = load volatile i64, ptr %arrayidx.i41, align 8
  %cmp64.i = icmp ne i64 %104, 0
  %105 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i100 = icmp ne i32 %105, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i100
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i101

lor.lhs.false.i101:
  %arrayidx.i102 = getelementptr i8, ptr %frame, i64 40
  %106 = load volatile i64, ptr %arrayidx.i102, align 8
  %107 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i103 = sub i64 %106, %107
  %108 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i104 = icmp ult i64 %sub.i.i103, %108
  br i1 %cmp.i.i104, label %if.end.i106, label %cond.false

if.end.i106:
  %109 = load volatile i64, ptr %arrayidx.i102, align 8
  %110 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %110, %if.end.i106 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i106 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i227 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i227
  %add.i.i = add i32 %low.0.i.i, %div.i.i227
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i108 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %111 = load i64, ptr addrspace(1) %arrayidx.i.i108, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %111, %109
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i109 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i109, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i110 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i111 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i110
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i111, i64 24
  %112 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i112 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %112, ptr %arrayidx4.i112, align 8
  %113 = load volatile i64, ptr %arrayidx.i102, align 8
  %114 = load volatile i64, ptr %arrayidx4.i112, align 8
  %cmp.i8.i = icmp ugt i64 %113, %114
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i115

if.end.i.i115:
  %115 = load volatile i64, ptr %arrayidx4.i112, align 8
  %sub.i9.i = sub i64 %115, %113
  %arrayidx.i10.i = getelementptr i8, ptr %frame, i64 32
  %116 = load volatile i64, ptr %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %116, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp34.i, %land.rhs.i ], [ %cmp1.i11.i, %if.end.i.i115 ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i33 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i34 = getelementptr i8, ptr %frame, i64 12
  %117 = load volatile i32, ptr %arrayidx1.i34, align 4
  %cmp.i36 = icmp ugt i32 %117, -131073
  br i1 %cmp.i36, label %cond.true.i, label %cond.false.i

cond.true.i:
  %118 = load volatile i32, ptr %arrayidx1.i34, align 4
  br label %key_of.exit

cond.false.i:
  %119 = load volatile i32, ptr %arrayidx.i33, align 4
  %cmp.i12 = icmp eq i32 %119, 0
  br i1 %cmp.i12, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr %frame, i64 40
  %120 = load volatile i32, ptr %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr %frame, i64 16
  %121 = load volatile i32, ptr %arrayidx7.i, align 4
  %sub.i = sub i32 %120, %121
  br label %key_of.exit

cond.false9.i:
  %122 = load volatile i32, ptr %arrayidx.i33, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %118, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %122, %cond.false9.i ]
  %123 = load volatile i32, ptr %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr %frame, i64 48
  %124 = load volatile i32, ptr %arrayidx16.i, align 4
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
  %or.i229 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i229, label %if.else.i, label %if.then9.i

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
  %arrayidx2.i20 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %134 = load volatile i64, ptr %arrayidx2.i20, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %134, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i21 = add i32 %word.0.i, 1
  %cmp.i22 = icmp slt i32 %inc.i21, 6
  br i1 %cmp.i22, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %135 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i24 = and i32 %135, 16777215
  %cmp7.i25 = icmp eq i32 %and.i24, 16777215
  %.and.i = select i1 %cmp7.i25, i32 -1, i32 %and.i24
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %136 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv.i45 = extractelement <6 x i32> %136, i64 0
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 56
  store volatile i32 %conv.i45, ptr addrspace(1) %block.i, align 8
  %conv1.i = extractelement <6 x i32> %136, i64 2
  %arrayidx3.i47 = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 60
  store volatile i32 %conv1.i, ptr addrspace(1) %arrayidx3.i47, align 4
  %137 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv4.i = extractelement <6 x i32> %137, i64 4
  %arrayidx6.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 64
  store volatile i32 %conv4.i, ptr addrspace(1) %arrayidx6.i, align 8
  %138 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv7.i = extractelement <6 x i32> %138, i64 0
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 68
  store volatile i32 %conv7.i, ptr addrspace(1) %thread.i, align 4
  %conv9.i = extractelement <6 x i32> %138, i64 2
  %arrayidx11.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 72
  store volatile i32 %conv9.i, ptr addrspace(1) %arrayidx11.i, align 4
  %139 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv12.i = extractelement <6 x i32> %139, i64 4
  %arrayidx14.i = getelementptr i8, ptr addrspace(1) %arrayidx.i19, i64 76
  store volatile i32 %conv12.i, ptr addrspace(1) %arrayidx14.i, align 4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  store volatile i32 1, ptr addrspace(1) %arrayidx.i19, align 8
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  br label %record.exit

record.exit:
  %140 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %140, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %entry ], [ -1, %if.then3.i ], [ -1, %if.end35.i ], [ -1, %land.lhs.true.i ], [ -1, %if.end77.i ]
  ret i32 %cond
}

define spir_func i32 @__devsan_report_any(ptr %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr %frame, i64 24
  %0 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr %frame, i64 16
  %1 = load volatile i64, ptr %arrayidx1.i, align 8
  %2 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i65 = icmp ugt i64 %1, %2
  br i1 %cmp.i65, label %if.end11.i, label %if.end.i66

if.end.i66:
  %3 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i67 = sub i64 %3, %1
  %arrayidx.i68 = getelementptr i8, ptr %frame, i64 32
  %4 = load volatile i64, ptr %arrayidx.i68, align 8
  %cmp1.i69.not = icmp ugt i64 %4, %sub.i67
  br i1 %cmp1.i69.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i72 = getelementptr i8, ptr %frame, i64 40
  %5 = load volatile i32, ptr %arrayidx.i72, align 4
  %6 = load volatile i32, ptr %frame, align 4
  %and.i76 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i76
  %sub.i77 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i77
  %tobool.i78.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i78.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i49 = getelementptr i8, ptr %frame, i64 12
  %7 = load volatile i32, ptr %arrayidx1.i49, align 4
  %cmp.i51 = icmp ugt i32 %7, -131073
  br i1 %cmp.i51, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr %arrayidx1.i49, align 4
  %shr.i.mask = and i32 %8, -65536
  %cmp.i82 = icmp eq i32 %shr.i.mask, -131072
  br i1 %cmp.i82, label %if.end11.i, label %if.then9.i

if.then9.i:
  %9 = load volatile i32, ptr %arrayidx1.i49, align 4
  %and.i95 = and i32 %9, -61441
  %or.i96 = or disjoint i32 %and.i95, 24576
  store volatile i32 %or.i96, ptr %arrayidx1.i49, align 4
  br label %cond.false

if.end11.i:
  %arrayidx.i88 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i89 = getelementptr i8, ptr %frame, i64 12
  %10 = load volatile i32, ptr %arrayidx1.i89, align 4
  %shr.i90.mask = and i32 %10, -65536
  %cmp.i92 = icmp eq i32 %shr.i90.mask, -131072
  br i1 %cmp.i92, label %land.lhs.true15.i, label %if.end20.i

land.lhs.true15.i:
  %arrayidx.i99 = getelementptr i8, ptr %frame, i64 40
  %11 = load volatile i64, ptr %arrayidx.i99, align 8
  %12 = load volatile i64, ptr %arrayidx.i88, align 8
  %sub.i101 = sub i64 %12, %11
  %shl.i102 = shl i64 %sub.i101, 16
  %shr.i103 = ashr exact i64 %shl.i102, 16
  %add.i104 = add i64 %11, %shr.i103
  %cmp17.i = icmp ult i64 %add.i104, 4096
  br i1 %cmp17.i, label %if.then18.i, label %if.end20.i

if.then18.i:
  store volatile i64 -246290604621824, ptr %arrayidx.i88, align 8
  br label %if.end20.i

if.end20.i:
  %13 = load volatile i32, ptr %arrayidx1.i89, align 4
  %cmp.i55 = icmp ugt i32 %13, -131073
  br i1 %cmp.i55, label %if.then22.i, label %if.end62.i

if.then22.i:
  %14 = load volatile i32, ptr %arrayidx1.i89, align 4
  %shr.i85.mask = and i32 %14, -65536
  %cmp.i87 = icmp eq i32 %shr.i85.mask, -131072
  br i1 %cmp.i87, label %if.end35.i, label %land.lhs.true26.i

land.lhs.true26.i:
  %15 = load volatile i32, ptr %arrayidx1.i89, align 4
  %16 = and i32 %15, 61440
  %cmp28.i = icmp samesign ult i32 %16, 28672
  br i1 %cmp28.i, label %if.then29.i, label %if.end35.i

if.then29.i:
  %17 = load volatile i32, ptr %arrayidx1.i89, align 4
  %18 = and i32 %17, 61440
  %cmp31.i = icmp eq i32 %18, 8192
  br i1 %cmp31.i, label %land.rhs.i, label %cond.false

land.rhs.i:
  %arrayidx33.i = getelementptr i8, ptr %frame, i64 44
  %19 = load volatile i32, ptr %arrayidx33.i, align 4
  %20 = add i32 %19, -1
  %cmp34.i = icmp ult i32 %20, -2
  br label %is_excused.exit

if.end35.i:
  %21 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %tobool.i119.not = icmp eq i64 %21, 0
  br i1 %tobool.i119.not, label %if.then.i120, label %if.end.i124

if.then.i120:
  %22 = load volatile i32, ptr %arrayidx1.i89, align 4
  %shr.i.i.mask = and i32 %22, -65536
  %cmp.i52.i = icmp eq i32 %shr.i.i.mask, -131072
  %cond.i122 = select i1 %cmp.i52.i, i32 2, i32 1
  br label %judge_by_table.exit

if.end.i124:
  %arrayidx.i125 = getelementptr i8, ptr %frame, i64 40
  %23 = load volatile i64, ptr %arrayidx.i125, align 8
  %shr.i126 = lshr i64 %23, 21
  %conv.i127 = trunc i64 %shr.i126 to i32
  %mul.i172 = mul i32 %conv.i127, -1640531535
  %24 = load volatile i32, ptr %arrayidx.i88, align 4
  %add.i175 = add i32 %mul.i172, %24
  %mul2.i = mul i32 %add.i175, -1640531535
  %25 = load volatile i32, ptr %arrayidx1.i89, align 4
  %add5.i = add i32 %mul2.i, %25
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i178 = getelementptr i8, ptr %frame, i64 48
  %26 = load volatile i64, ptr %arrayidx7.i178, align 8
  %shr.i179 = lshr i64 %26, 24
  %conv.i180 = trunc i64 %shr.i179 to i32
  %add8.i = add i32 %mul6.i, %conv.i180
  %mul9.i = mul i32 %add8.i, -1640531535
  %27 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5752), align 8
  %tobool.i181.not = icmp eq i64 %27, 0
  br i1 %tobool.i181.not, label %choose_memo.exit, label %cond.true.i184

cond.true.i184:
  %28 = inttoptr i64 %27 to ptr addrspace(1)
  %version.i = getelementptr i8, ptr addrspace(1) %28, i64 80
  %29 = load i32, ptr addrspace(1) %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i182 = phi i32 [ %29, %cond.true.i184 ], [ 0, %if.end.i124 ]
  %add10.i = add i32 %mul9.i, %cond.i182
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr %frame, i64 72
  store volatile i32 %mul11.i, ptr %arrayidx12.i, align 4
  %30 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr3.i = lshr i32 %30, 24
  %idxprom.i130 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i131 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom.i130
  %arrayidx5.i132 = getelementptr i8, ptr addrspace(1) %arrayidx4.i131, i64 8
  %31 = load volatile i64, ptr addrspace(1) %arrayidx5.i132, align 8
  %arrayidx6.i133 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %31, ptr %arrayidx6.i133, align 8
  %32 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr9.i = lshr i32 %32, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i135 = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom10.i
  %33 = load volatile i64, ptr addrspace(1) %arrayidx11.i135, align 8
  %34 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv15.i = zext i32 %34 to i64
  %shl.i137 = shl nuw i64 %conv15.i, 32
  %sub.i138 = sub i64 %33, %shl.i137
  %arrayidx16.i139 = getelementptr i8, ptr %frame, i64 64
  store volatile i64 %sub.i138, ptr %arrayidx16.i139, align 8
  %35 = load volatile i64, ptr %arrayidx.i125, align 8
  %36 = load volatile i64, ptr %arrayidx16.i139, align 8
  %sub19.i = sub i64 %35, %36
  %37 = load volatile i64, ptr %arrayidx6.i133, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %37
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %38 = load volatile i64, ptr %arrayidx6.i133, align 8
  %sub.i.i = sub i64 %38, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr %frame, i64 32
  %39 = load volatile i64, ptr %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %39, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %40 = load volatile i32, ptr %arrayidx.i125, align 4
  %41 = load volatile i32, ptr %frame, align 4
  %and.i.i = and i32 %41, 7
  %notmask450 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask450, -1
  %and4.i.i = and i32 %40, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %judge_by_table.exit, label %if.end26.i

if.end26.i:
  %42 = load volatile i32, ptr %arrayidx12.i, align 4
  %43 = load volatile i32, ptr %frame, align 4
  %mul.i140 = mul i32 %43, -1640531535
  %add.i141 = add i32 %42, %mul.i140
  %arrayidx32.i142 = getelementptr i8, ptr %frame, i64 4
  %44 = load volatile i32, ptr %arrayidx32.i142, align 4
  %or.i143 = or i32 %44, 1
  %add33.i = add i32 %add.i141, %or.i143
  store volatile i32 %add33.i, ptr %arrayidx12.i, align 4
  %45 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr38.i = lshr i32 %45, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr addrspace(1) %arrayidx40.i, i64 8
  %46 = load volatile i64, ptr addrspace(1) %arrayidx41.i, align 8
  store volatile i64 %46, ptr %arrayidx16.i139, align 8
  %47 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr45.i = lshr i32 %47, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom46.i
  %48 = load volatile i64, ptr addrspace(1) %arrayidx47.i, align 8
  %49 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv51.i = zext i32 %49 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %48, %shl52.i
  store volatile i64 %sub53.i, ptr %arrayidx6.i133, align 8
  %50 = load volatile i64, ptr %arrayidx6.i133, align 8
  %51 = load volatile i64, ptr %arrayidx16.i139, align 8
  %cmp.i148.not = icmp eq i64 %50, %51
  br i1 %cmp.i148.not, label %lor.lhs.false.i149, label %if.then63.i

lor.lhs.false.i149:
  %arrayidx59.i = getelementptr i8, ptr %frame, i64 68
  %52 = load volatile i32, ptr %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %52, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i186 = getelementptr i8, ptr %frame, i64 76
  store volatile i32 0, ptr %arrayidx1.i186, align 4
  br label %for.cond.i187

for.cond.i187:
  %53 = load volatile i32, ptr %arrayidx1.i186, align 4
  %cmp.i190 = icmp ult i32 %53, 4
  br i1 %cmp.i190, label %for.body.i, label %for.end.i

for.body.i:
  %54 = load volatile i32, ptr %arrayidx1.i186, align 4
  %and.i194 = and i32 %54, 1
  %tobool.i195.not.not = icmp eq i32 %and.i194, 0
  br i1 %tobool.i195.not.not, label %land.lhs.true.i196, label %cond.true.i215

land.lhs.true.i196:
  %55 = load volatile i32, ptr %arrayidx1.i89, align 4
  %shr.i23.i.mask = and i32 %55, -65536
  %cmp.i25.i = icmp eq i32 %shr.i23.i.mask, -131072
  br i1 %cmp.i25.i, label %cond.false.i200, label %for.inc.i

cond.true.i215:
  %56 = load volatile i64, ptr %arrayidx.i125, align 8
  br label %cond.end.i

cond.false.i200:
  %57 = load volatile i64, ptr %arrayidx.i125, align 8
  %58 = load volatile i64, ptr %arrayidx.i88, align 8
  %sub.i.i201 = sub i64 %58, %57
  %shl.i.i202 = shl i64 %sub.i.i201, 16
  %shr.i28.i = ashr exact i64 %shl.i.i202, 16
  %add.i.i203 = add i64 %57, %shr.i28.i
  br label %cond.end.i

cond.end.i:
  %cond.i204 = phi i64 [ %56, %cond.true.i215 ], [ %add.i.i203, %cond.false.i200 ]
  store volatile i64 %cond.i204, ptr %arrayidx6.i133, align 8
  %cond16.i = select i1 %tobool.i195.not.not, i32 18, i32 10
  br label %for.cond.i217

for.cond.i217:
  %link.0.i = phi i32 [ 0, %cond.end.i ], [ %spec.select17.i, %for.end.i229 ]
  %tree.addr.0.i = phi i32 [ %and.i194, %cond.end.i ], [ %inc.i234, %for.end.i229 ]
  %tobool.i218.not = icmp eq i32 %link.0.i, 0
  %cmp.i219 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i220 = select i1 %tobool.i218.not, i1 %cmp.i219, i1 false
  br i1 %spec.select.i220, label %for.body.i224, label %for.cond18.i

for.body.i224:
  %59 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul.i225 = shl nuw nsw i32 %tree.addr.0.i, 2
  %60 = or disjoint i32 %mul.i225, 64
  %add.i227 = zext nneg i32 %60 to i64
  %add1.i = add i64 %59, %add.i227
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i224 ], [ %add8.i246, %cond.end.i243 ]
  %shift.0.i = phi i32 [ 49, %for.body.i224 ], [ %sub.i235, %cond.end.i243 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr addrspace(1)
  %link.1.i = load volatile i32, ptr addrspace(1) %link.1.i.in, align 4
  %and.i228 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i228, 0
  br i1 %tobool3.i.not, label %for.end.i229, label %for.body4.i

for.body4.i:
  %sub.i235 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i235, 0
  br i1 %cmp5.i, label %cond.end.i243, label %cond.false.i236

cond.false.i236:
  %61 = load volatile i64, ptr %arrayidx6.i133, align 8
  %sub.i.i238 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i235 to i64
  %shr.i.i239 = lshr i64 %61, %sh_prom.i.i
  %conv.i.i240 = trunc i64 %shr.i.i239 to i32
  %and.i.i241 = shl i32 %conv.i.i240, 2
  %mul.i.i = and i32 %and.i.i241, 508
  %add.i.i242 = add i32 %sub.i.i238, %mul.i.i
  br label %cond.end.i243

cond.end.i243:
  %cond.i244 = phi i32 [ %add.i.i242, %cond.false.i236 ], [ 0, %for.body4.i ]
  %62 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv7.i245 = zext i32 %cond.i244 to i64
  %add8.i246 = add i64 %62, %conv7.i245
  br label %for.cond2.i, !llvm.loop !7

for.end.i229:
  %63 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %conv9.i230 = zext i32 %link.1.i to i64
  %add10.i231 = add i64 %63, %conv9.i230
  %64 = inttoptr i64 %add10.i231 to ptr addrspace(1)
  %65 = load volatile i64, ptr addrspace(1) %64, align 8
  %66 = load volatile i64, ptr %arrayidx6.i133, align 8
  %sub12.i = sub i64 %66, %65
  %67 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %67, %conv9.i230
  %68 = inttoptr i64 %add14.i to ptr addrspace(1)
  %reach.i233 = getelementptr i8, ptr addrspace(1) %68, i64 40
  %69 = load volatile i64, ptr addrspace(1) %reach.i233, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %69
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i234 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i217, !llvm.loop !8

for.cond18.i:
  %word.0.i221 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i217 ]
  %cmp19.i = icmp slt i32 %word.0.i221, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %70 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i221, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %70, %conv24.i
  %71 = inttoptr i64 %add25.i to ptr addrspace(1)
  %72 = load volatile i64, ptr addrspace(1) %71, align 8
  %add26.i = add i32 %cond16.i, %word.0.i221
  %idxprom.i222 = sext i32 %add26.i to i64
  %arrayidx27.i223 = getelementptr i64, ptr %frame, i64 %idxprom.i222
  store volatile i64 %72, ptr %arrayidx27.i223, align 8
  %inc29.i = add i32 %word.0.i221, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %73 = load volatile i32, ptr %arrayidx1.i186, align 4
  %and19.i = and i32 %73, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %74 = load volatile i64, ptr %arrayidx.i88, align 8
  store volatile i64 %74, ptr %arrayidx16.i139, align 8
  %75 = load volatile i32, ptr %arrayidx1.i89, align 4
  %shr.i.i211.mask = and i32 %75, -65536
  %cmp.i.i213 = icmp eq i32 %shr.i.i211.mask, -131072
  br i1 %cmp.i.i213, label %cond.true28.i, label %cond.false30.i

cond.true28.i:
  %arrayidx.i247 = getelementptr i8, ptr %frame, i64 144
  %reach.i248 = getelementptr i8, ptr %frame, i64 184
  %76 = load volatile i64, ptr %reach.i248, align 8
  %tobool.i249.not = icmp eq i64 %76, 0
  br i1 %tobool.i249.not, label %cond.end32.i, label %if.end.i251

if.end.i251:
  %77 = load volatile i64, ptr %arrayidx.i125, align 8
  %78 = load volatile i64, ptr %arrayidx.i88, align 8
  %sub.i38.i = sub i64 %78, %77
  %shl.i39.i = shl i64 %sub.i38.i, 16
  %shr.i.i252 = ashr exact i64 %shl.i39.i, 16
  %add.i.i253 = add i64 %77, %shr.i.i252
  store volatile i64 %add.i.i253, ptr %arrayidx6.i133, align 8
  %79 = load volatile i64, ptr %arrayidx.i247, align 8
  %80 = load volatile i64, ptr %arrayidx6.i133, align 8
  %cmp.i257 = icmp eq i64 %79, %80
  %born.i355 = getelementptr i8, ptr %frame, i64 168
  %81 = load volatile i64, ptr %born.i355, align 8
  %82 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i357 = icmp ugt i64 %81, %82
  br i1 %cmp.i357, label %cond.end32.i, label %lor.lhs.false.i259

lor.lhs.false.i259:
  br i1 %cmp.i257, label %if.end10.i, label %land.lhs.true.i260

land.lhs.true.i260:
  %83 = load volatile i64, ptr %arrayidx6.i133, align 8
  %start.i263 = getelementptr i8, ptr %frame, i64 152
  %84 = load volatile i64, ptr %start.i263, align 8
  %sub.i264 = sub i64 %83, %84
  %size.i266 = getelementptr i8, ptr %frame, i64 160
  %85 = load volatile i64, ptr %size.i266, align 8
  %cmp8.i = icmp ugt i64 %sub.i264, %85
  br i1 %cmp8.i, label %cond.end32.i, label %if.end10.i

if.end10.i:
  %tag.i = getelementptr i8, ptr %frame, i64 192
  %86 = load volatile i64, ptr %tag.i, align 8
  store volatile i64 %86, ptr %arrayidx16.i139, align 8
  %owner.i = getelementptr i8, ptr %frame, i64 200
  %87 = load volatile i32, ptr %owner.i, align 8
  %tobool14.i.not = icmp eq i32 %87, 0
  br i1 %tobool14.i.not, label %if.end21.i, label %land.lhs.true15.i281

land.lhs.true15.i281:
  %88 = load volatile i32, ptr %owner.i, align 8
  %conv.i283 = zext i32 %88 to i64
  %89 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5760), align 16, !invariant.load !{}
  %cmp18.i284.not = icmp eq i64 %89, %conv.i283
  br i1 %cmp18.i284.not, label %if.end21.i, label %if.then20.i

if.then20.i:
  %arrayidx1.i31.i = getelementptr i8, ptr %frame, i64 68
  %90 = load volatile i32, ptr %arrayidx1.i31.i, align 4
  %and.i32.i = and i32 %90, -61441
  %or.i33.i = or disjoint i32 %and.i32.i, 12288
  store volatile i32 %or.i33.i, ptr %arrayidx1.i31.i, align 4
  br label %cond.end32.i

if.end21.i:
  %died.i366 = getelementptr i8, ptr %frame, i64 176
  %91 = load volatile i64, ptr %died.i366, align 8
  %92 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i368.not = icmp ugt i64 %91, %92
  br i1 %cmp.i368.not, label %if.else.i270, label %if.then23.i

if.then23.i:
  %arrayidx1.i25.i = getelementptr i8, ptr %frame, i64 68
  %93 = load volatile i32, ptr %arrayidx1.i25.i, align 4
  %and.i26.i = and i32 %93, -61441
  %or.i27.i = or disjoint i32 %and.i26.i, 32768
  store volatile i32 %or.i27.i, ptr %arrayidx1.i25.i, align 4
  br label %if.end38.i

if.else.i270:
  %94 = load volatile i64, ptr %arrayidx.i125, align 8
  %start.i398 = getelementptr i8, ptr %frame, i64 152
  %95 = load volatile i64, ptr %start.i398, align 8
  %sub.i399 = sub i64 %94, %95
  %size.i401 = getelementptr i8, ptr %frame, i64 160
  %96 = load volatile i64, ptr %size.i401, align 8
  %cmp.i.i402 = icmp ugt i64 %sub.i399, %96
  br i1 %cmp.i.i402, label %if.else28.i, label %if.end.i.i403

if.end.i.i403:
  %97 = load volatile i64, ptr %size.i401, align 8
  %sub.i.i404 = sub i64 %97, %sub.i399
  %arrayidx.i.i405 = getelementptr i8, ptr %frame, i64 32
  %98 = load volatile i64, ptr %arrayidx.i.i405, align 8
  %cmp1.i.i406.not = icmp ugt i64 %98, %sub.i.i404
  br i1 %cmp1.i.i406.not, label %if.else28.i, label %if.then25.i

if.then25.i:
  %arrayidx1.i.i272 = getelementptr i8, ptr %frame, i64 68
  %99 = load volatile i32, ptr %arrayidx1.i.i272, align 4
  %and.i23.i = and i32 %99, -61441
  %or.i.i = or disjoint i32 %and.i23.i, 24576
  store volatile i32 %or.i.i, ptr %arrayidx1.i.i272, align 4
  %100 = load volatile i32, ptr %arrayidx.i125, align 4
  %101 = load volatile i32, ptr %frame, align 4
  %and.i.i274 = and i32 %101, 7
  %notmask451 = shl nsw i32 -1, %and.i.i274
  %sub.i.i276 = xor i32 %notmask451, -1
  %and4.i.i277 = and i32 %100, %sub.i.i276
  %tobool.i.i278.not = icmp eq i32 %and4.i.i277, 0
  %cond.i280 = zext i1 %tobool.i.i278.not to i32
  br label %cond.end32.i

if.else28.i:
  br i1 %cmp.i257, label %if.then30.i, label %if.else32.i

if.then30.i:
  %102 = load volatile i64, ptr %arrayidx.i247, align 8
  %103 = load volatile i64, ptr %start.i398, align 8
  %cmp.i413 = icmp ne i64 %102, %103
  %104 = load volatile i64, ptr %arrayidx.i125, align 8
  %105 = load volatile i64, ptr %start.i398, align 8
  %cmp5.i417 = icmp ult i64 %104, %105
  %or.cond.i = select i1 %cmp.i413, i1 true, i1 %cmp5.i417
  br i1 %or.cond.i, label %if.end.i420, label %cond.end32.i

if.end.i420:
  %reach.i421 = getelementptr i8, ptr %frame, i64 120
  %106 = load volatile i64, ptr %reach.i421, align 8
  %tobool.i422.not = icmp eq i64 %106, 0
  br i1 %tobool.i422.not, label %if.then9.i423, label %if.end13.i

if.then9.i423:
  br i1 %cmp5.i417, label %land.rhs.i425, label %land.end.i

land.rhs.i425:
  %flags.i = getelementptr i8, ptr %frame, i64 204
  %107 = load volatile i32, ptr %flags.i, align 4
  %and.i427 = and i32 %107, 2
  %tobool12.i = icmp ne i32 %and.i427, 0
  br label %land.end.i

land.end.i:
  %108 = phi i1 [ false, %if.then9.i423 ], [ %tobool12.i, %land.rhs.i425 ]
  %cond.i424 = zext i1 %108 to i32
  br label %cond.end32.i

if.end13.i:
  %born.i.i = getelementptr i8, ptr %frame, i64 104
  %109 = load volatile i64, ptr %born.i.i, align 8
  %110 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i.i429 = icmp ugt i64 %109, %110
  br i1 %cmp.i.i429, label %cond.end32.i, label %if.end15.i

if.end15.i:
  %died.i.i = getelementptr i8, ptr %frame, i64 112
  %111 = load volatile i64, ptr %died.i.i, align 8
  %112 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i19.i.not = icmp ugt i64 %111, %112
  br i1 %cmp.i19.i.not, label %lor.lhs.false.i430, label %cond.end32.i

lor.lhs.false.i430:
  %113 = load volatile i64, ptr %arrayidx.i125, align 8
  %start.i.i = getelementptr i8, ptr %frame, i64 88
  %114 = load volatile i64, ptr %start.i.i, align 8
  %sub.i.i431 = sub i64 %113, %114
  %size.i.i = getelementptr i8, ptr %frame, i64 96
  %115 = load volatile i64, ptr %size.i.i, align 8
  %cmp.i.i.i = icmp ugt i64 %sub.i.i431, %115
  br i1 %cmp.i.i.i, label %cond.end32.i, label %if.end.i.i.i

if.end.i.i.i:
  %116 = load volatile i64, ptr %size.i.i, align 8
  %sub.i.i.i = sub i64 %116, %sub.i.i431
  %arrayidx.i.i.i = getelementptr i8, ptr %frame, i64 32
  %117 = load volatile i64, ptr %arrayidx.i.i.i, align 8
  %cmp1.i.i.i.not = icmp ugt i64 %117, %sub.i.i.i
  br i1 %cmp1.i.i.i.not, label %cond.end32.i, label %if.end19.i

if.end19.i:
  %118 = load volatile i64, ptr %arrayidx.i247, align 8
  %119 = load volatile i64, ptr %start.i.i, align 8
  %sub.i434 = sub i64 %118, %119
  %120 = load volatile i64, ptr %size.i.i, align 8
  %cmp25.i = icmp eq i64 %sub.i434, %120
  br i1 %cmp25.i, label %cond.end32.i, label %if.end27.i

if.end27.i:
  br i1 %cmp.i413, label %land.lhs.true29.i, label %land.end35.i

land.lhs.true29.i:
  %121 = load volatile i64, ptr %size.i.i, align 8
  %cmp32.i = icmp ult i64 %sub.i434, %121
  br i1 %cmp32.i, label %land.rhs33.i, label %land.end35.i

land.rhs33.i:
  %flags.i439 = getelementptr i8, ptr %frame, i64 140
  %122 = load volatile i32, ptr %flags.i439, align 4
  %and.i440 = and i32 %122, 1
  %tobool.i441.not = icmp eq i32 %and.i440, 0
  br label %land.end35.i

land.end35.i:
  %123 = phi i1 [ false, %land.lhs.true29.i ], [ false, %if.end27.i ], [ %tobool.i441.not, %land.rhs33.i ]
  %cond36.i = zext i1 %123 to i32
  br label %cond.end32.i

if.else32.i:
  %124 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool33.i.not = icmp eq i32 %124, 0
  br i1 %tobool33.i.not, label %if.end38.i, label %cond.end32.i

if.end38.i:
  %reach.i286 = getelementptr i8, ptr %frame, i64 120
  %125 = load volatile i64, ptr %reach.i286, align 8
  %tobool.i287.not = icmp eq i64 %125, 0
  br i1 %tobool.i287.not, label %cond.end32.i, label %lor.lhs.false.i289

lor.lhs.false.i289:
  %born.i351 = getelementptr i8, ptr %frame, i64 104
  %126 = load volatile i64, ptr %born.i351, align 8
  %127 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i353 = icmp ugt i64 %126, %127
  br i1 %cmp.i353, label %cond.end32.i, label %if.end.i290

if.end.i290:
  %arrayidx1.i13.i = getelementptr i8, ptr %frame, i64 68
  %128 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %129 = and i32 %128, 61440
  %cmp.i292 = icmp eq i32 %129, 32768
  %died.i362 = getelementptr i8, ptr %frame, i64 112
  %130 = load volatile i64, ptr %died.i362, align 8
  %131 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i364.not = icmp ugt i64 %130, %131
  br i1 %cmp.i364.not, label %if.else.i294, label %if.then3.i306

if.then3.i306:
  br i1 %cmp.i292, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i308 = getelementptr i8, ptr %frame, i64 128
  %132 = load volatile i64, ptr %tag.i308, align 8
  store volatile i64 %132, ptr %arrayidx16.i139, align 8
  br label %if.end17.i

if.else.i294:
  %flags.i447 = getelementptr i8, ptr %frame, i64 140
  %133 = load volatile i32, ptr %flags.i447, align 4
  %and.i448 = and i32 %133, 1
  %tobool.i449.not = icmp eq i32 %and.i448, 0
  br i1 %tobool.i449.not, label %if.then9.i295, label %if.end17.i

if.then9.i295:
  %134 = load volatile i64, ptr %arrayidx.i125, align 8
  %start.i384 = getelementptr i8, ptr %frame, i64 88
  %135 = load volatile i64, ptr %start.i384, align 8
  %sub.i385 = sub i64 %134, %135
  %size.i387 = getelementptr i8, ptr %frame, i64 96
  %136 = load volatile i64, ptr %size.i387, align 8
  %cmp.i.i388 = icmp ugt i64 %sub.i385, %136
  br i1 %cmp.i.i388, label %if.end12.i, label %if.end.i.i389

if.end.i.i389:
  %137 = load volatile i64, ptr %size.i387, align 8
  %sub.i.i390 = sub i64 %137, %sub.i385
  %arrayidx.i.i391 = getelementptr i8, ptr %frame, i64 32
  %138 = load volatile i64, ptr %arrayidx.i.i391, align 8
  %cmp1.i.i392.not = icmp ugt i64 %138, %sub.i.i390
  br i1 %cmp1.i.i392.not, label %if.end12.i, label %cond.end32.i

if.end12.i:
  %tag14.i = getelementptr i8, ptr %frame, i64 128
  %139 = load volatile i64, ptr %tag14.i, align 8
  store volatile i64 %139, ptr %arrayidx16.i139, align 8
  br label %cond.end32.i

if.end17.i:
  %140 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %and.i.i301 = and i32 %140, -61441
  %shl.i.i302 = select i1 %cmp.i292, i32 4096, i32 0
  %or.i.i303 = or disjoint i32 %and.i.i301, %shl.i.i302
  store volatile i32 %or.i.i303, ptr %arrayidx1.i13.i, align 4
  br label %cond.end32.i

cond.false30.i:
  %reach.i311 = getelementptr i8, ptr %frame, i64 120
  %141 = load volatile i64, ptr %reach.i311, align 8
  %tobool.i312.not = icmp eq i64 %141, 0
  br i1 %tobool.i312.not, label %cond.end32.i, label %lor.lhs.false.i314

lor.lhs.false.i314:
  %born.i = getelementptr i8, ptr %frame, i64 104
  %142 = load volatile i64, ptr %born.i, align 8
  %143 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i349 = icmp ugt i64 %142, %143
  br i1 %cmp.i349, label %cond.end32.i, label %if.end.i316

if.end.i316:
  %arrayidx1.i13.i318 = getelementptr i8, ptr %frame, i64 68
  %144 = load volatile i32, ptr %arrayidx1.i13.i318, align 4
  %145 = and i32 %144, 61440
  %cmp.i321 = icmp eq i32 %145, 32768
  %died.i = getelementptr i8, ptr %frame, i64 112
  %146 = load volatile i64, ptr %died.i, align 8
  %147 = load volatile i64, ptr %arrayidx7.i178, align 8
  %cmp.i360.not = icmp ugt i64 %146, %147
  br i1 %cmp.i360.not, label %if.else.i324, label %if.then3.i341

if.then3.i341:
  br i1 %cmp.i321, label %if.then4.i342, label %if.end17.i332

if.then4.i342:
  %tag.i344 = getelementptr i8, ptr %frame, i64 128
  %148 = load volatile i64, ptr %tag.i344, align 8
  store volatile i64 %148, ptr %arrayidx16.i139, align 8
  br label %if.end17.i332

if.else.i324:
  %flags.i443 = getelementptr i8, ptr %frame, i64 140
  %149 = load volatile i32, ptr %flags.i443, align 4
  %and.i444 = and i32 %149, 1
  %tobool.i445.not = icmp eq i32 %and.i444, 0
  br i1 %tobool.i445.not, label %if.then9.i326, label %if.end17.i332

if.then9.i326:
  %150 = load volatile i64, ptr %arrayidx.i125, align 8
  %start.i371 = getelementptr i8, ptr %frame, i64 88
  %151 = load volatile i64, ptr %start.i371, align 8
  %sub.i372 = sub i64 %150, %151
  %size.i374 = getelementptr i8, ptr %frame, i64 96
  %152 = load volatile i64, ptr %size.i374, align 8
  %cmp.i.i375 = icmp ugt i64 %sub.i372, %152
  br i1 %cmp.i.i375, label %if.end12.i328, label %if.end.i.i376

if.end.i.i376:
  %153 = load volatile i64, ptr %size.i374, align 8
  %sub.i.i377 = sub i64 %153, %sub.i372
  %arrayidx.i.i378 = getelementptr i8, ptr %frame, i64 32
  %154 = load volatile i64, ptr %arrayidx.i.i378, align 8
  %cmp1.i.i379.not = icmp ugt i64 %154, %sub.i.i377
  br i1 %cmp1.i.i379.not, label %if.end12.i328, label %cond.end32.i

if.end12.i328:
  %tag14.i330 = getelementptr i8, ptr %frame, i64 128
  %155 = load volatile i64, ptr %tag14.i330, align 8
  store volatile i64 %155, ptr %arrayidx16.i139, align 8
  br label %cond.end32.i

if.end17.i332:
  %156 = load volatile i32, ptr %arrayidx1.i13.i318, align 4
  %and.i.i336 = and i32 %156, -61441
  %shl.i.i337 = select i1 %cmp.i321, i32 4096, i32 0
  %or.i.i338 = or disjoint i32 %and.i.i336, %shl.i.i337
  store volatile i32 %or.i.i338, ptr %arrayidx1.i13.i318, align 4
  br label %cond.end32.i

cond.end32.i:
  %cond33.i = phi i32 [ 1, %if.end.i.i389 ], [ 2, %cond.true28.i ], [ 0, %if.then20.i ], [ 0, %lor.lhs.false.i430 ], [ %cond.i280, %if.then25.i ], [ 0, %if.else32.i ], [ 1, %if.end.i251 ], [ 1, %land.lhs.true.i260 ], [ 0, %if.then30.i ], [ 1, %if.end13.i ], [ 0, %if.end15.i ], [ %cond36.i, %land.end35.i ], [ %cond.i424, %land.end.i ], [ 0, %if.end.i.i.i ], [ 1, %if.end19.i ], [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end38.i ], [ 1, %lor.lhs.false.i289 ], [ 0, %if.end12.i328 ], [ 0, %if.end17.i332 ], [ 1, %cond.false30.i ], [ 1, %lor.lhs.false.i314 ], [ 1, %if.end.i.i376 ]
  %cmp34.i214.not = icmp eq i32 %cond33.i, 0
  br i1 %cmp34.i214.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %157 = load volatile i32, ptr %arrayidx1.i186, align 4
  %add.i197 = add i32 %157, 1
  store volatile i32 %add.i197, ptr %arrayidx1.i186, align 4
  br label %for.cond.i187, !llvm.loop !10

for.end.i:
  %158 = load volatile i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %158, 76
  %159 = inttoptr i64 %add41.i to ptr addrspace(1)
  %160 = load volatile i32, ptr addrspace(1) %159, align 4
  %tobool42.i.not = icmp ne i32 %160, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i191 = phi i32 [ %cond43.i, %for.end.i ], [ %cond33.i, %cond.end32.i ]
  switch i32 %retval.0.i191, label %judge_by_table.exit [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr %frame, i64 120
  %161 = load volatile i64, ptr %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %161, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %162 = load volatile i64, ptr %arrayidx.i125, align 8
  %shr73.i = and i64 %162, -2097152
  %start.i152 = getelementptr i8, ptr %frame, i64 88
  store volatile i64 %shr73.i, ptr %start.i152, align 8
  %size.i153 = getelementptr i8, ptr %frame, i64 96
  store volatile i64 2097152, ptr %size.i153, align 8
  br label %if.end77.i

if.end77.i:
  %163 = load volatile i32, ptr %arrayidx12.i, align 4
  %164 = load volatile i32, ptr %frame, align 4
  %mul82.i.neg = mul i32 %164, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %163
  %165 = load volatile i32, ptr %arrayidx32.i142, align 4
  %or86.i = or i32 %165, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr %frame, i64 88
  %166 = load volatile i64, ptr %start91.i, align 8
  %167 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv94.i = zext i32 %167 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %166, %shl95.i
  %168 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr99.i = lshr i32 %168, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr addrspace(1) %arrayidx101.i, align 8
  %size104.i = getelementptr i8, ptr %frame, i64 96
  %169 = load volatile i64, ptr %size104.i, align 8
  %170 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr107.i = lshr i32 %170, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr addrspace(1) %arrayidx109.i, i64 8
  store volatile i64 %169, ptr addrspace(1) %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i191, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %judge_by_table.exit

if.end115.i:
  %171 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %171, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i151

if.then118.i:
  %172 = load volatile i32, ptr addrspace(1) @__devsan_convictions, align 4
  %add119.i = add i32 %172, 1
  store volatile i32 %add119.i, ptr addrspace(1) @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i151:
  %173 = load volatile i64, ptr %arrayidx16.i139, align 8
  %174 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv123.i = zext i32 %174 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %173, %shl124.i
  %175 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr128.i = lshr i32 %175, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr addrspace(1) %arrayidx130.i, align 8
  %176 = load volatile i64, ptr %arrayidx16.i139, align 8
  %177 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr135.i = lshr i32 %177, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr addrspace(1) @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr addrspace(1) %arrayidx137.i, i64 8
  store volatile i64 %176, ptr addrspace(1) %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %178 = load volatile i64, ptr %arrayidx16.i139, align 8
  store volatile i64 %178, ptr %arrayidx.i88, align 8
  br label %judge_by_table.exit

judge_by_table.exit:
  %retval.0.i123 = phi i32 [ %cond.i122, %if.then.i120 ], [ 1, %land.lhs.true.i ], [ 0, %if.end140.i ], [ %retval.0.i191, %consult.exit ], [ %retval.0.i191, %if.end77.i ]
  %cmp40.i.not = icmp eq i32 %retval.0.i123, 2
  br i1 %cmp40.i.not, label %if.end43.i, label %if.then41.i

if.then41.i:
  %cmp42.i = icmp ne i32 %retval.0.i123, 0
  br label %is_excused.exit

if.end43.i:
  %arrayidx.i105 = getelementptr i8, ptr %frame, i64 40
  %179 = load volatile i64, ptr %arrayidx.i105, align 8
  %180 = load volatile i64, ptr %arrayidx.i88, align 8
  %sub.i107 = sub i64 %180, %179
  %shl.i108 = shl i64 %sub.i107, 16
  %shr.i109 = ashr exact i64 %shl.i108, 16
  %add.i110 = add i64 %179, %shr.i109
  %arrayidx45.i = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %add.i110, ptr %arrayidx45.i, align 8
  %181 = load volatile i64, ptr %arrayidx45.i, align 8
  %182 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i4 = sub i64 %181, %182
  %183 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i5 = icmp ult i64 %sub.i4, %183
  br i1 %cmp.i5, label %if.end49.i, label %cond.end

if.end49.i:
  %184 = load volatile i64, ptr %arrayidx45.i, align 8
  %185 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %185, %if.end49.i ], [ %sub.i6, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end49.i ], [ %add.low.0.i, %do.body.i ]
  %div.i452 = lshr i32 %left.0.i, 1
  %sub.i6 = sub i32 %left.0.i, %div.i452
  %add.i7 = add i32 %low.0.i, %div.i452
  %idxprom.i8 = zext i32 %add.i7 to i64
  %arrayidx.i9 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i8
  %186 = load i64, ptr addrspace(1) %arrayidx.i9, align 32, !invariant.load !{}
  %cmp.i10.not = icmp ugt i64 %186, %184
  %add.low.0.i = select i1 %cmp.i10.not, i32 %low.0.i, i32 %add.i7
  %cmp1.i = icmp ugt i32 %sub.i6, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  %idxprom.i = zext i32 %add.low.0.i to i64
  %arrayidx52.i = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i
  store volatile i64 0, ptr %arrayidx.i88, align 8
  %size.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 16
  %187 = load i64, ptr addrspace(1) %size.i, align 8, !invariant.load !{}
  store volatile i64 %187, ptr %arrayidx.i, align 8
  %188 = load volatile i64, ptr %arrayidx.i105, align 8
  %start.i = getelementptr i8, ptr addrspace(1) %arrayidx52.i, i64 8
  %189 = load i64, ptr addrspace(1) %start.i, align 8, !invariant.load !{}
  %sub.i = sub i64 %188, %189
  store volatile i64 %sub.i, ptr %arrayidx1.i, align 8
  %190 = load volatile i64, ptr %arrayidx1.i, align 8
  %191 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i59 = icmp ugt i64 %190, %191
  br i1 %cmp.i59, label %if.end62.i, label %if.end.i60

if.end.i60:
  %192 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i61 = sub i64 %192, %190
  %arrayidx.i62 = getelementptr i8, ptr %frame, i64 32
  %193 = load volatile i64, ptr %arrayidx.i62, align 8
  %cmp1.i63.not = icmp ugt i64 %193, %sub.i61
  br i1 %cmp1.i63.not, label %if.end62.i, label %cond.end

if.end62.i:
  %194 = load volatile i64, ptr %arrayidx.i88, align 8
  %cmp64.i = icmp ne i64 %194, 0
  %195 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 76), align 4
  %tobool.i154 = icmp ne i32 %195, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i154
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i155

lor.lhs.false.i155:
  %arrayidx.i156 = getelementptr i8, ptr %frame, i64 40
  %196 = load volatile i64, ptr %arrayidx.i156, align 8
  %197 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i157 = sub i64 %196, %197
  %198 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i158 = icmp ult i64 %sub.i.i157, %198
  br i1 %cmp.i.i158, label %if.end.i160, label %cond.false

if.end.i160:
  %199 = load volatile i64, ptr %arrayidx.i156, align 8
  %200 = load i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %200, %if.end.i160 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i160 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i453 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i453
  %add.i.i = add i32 %low.0.i.i, %div.i.i453
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i162 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i.i
  %201 = load i64, ptr addrspace(1) %arrayidx.i.i162, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %201, %199
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i163 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i163, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i164 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i165 = getelementptr { i64, i64, i64, i64 }, ptr addrspace(1) @__devsan_pieces, i64 %idxprom.i164
  %object_end.i = getelementptr i8, ptr addrspace(1) %arrayidx3.i165, i64 24
  %202 = load i64, ptr addrspace(1) %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i166 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %202, ptr %arrayidx4.i166, align 8
  %203 = load volatile i64, ptr %arrayidx.i156, align 8
  %204 = load volatile i64, ptr %arrayidx4.i166, align 8
  %cmp.i8.i = icmp ugt i64 %203, %204
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i169

if.end.i.i169:
  %205 = load volatile i64, ptr %arrayidx4.i166, align 8
  %sub.i9.i = sub i64 %205, %203
  %arrayidx.i10.i = getelementptr i8, ptr %frame, i64 32
  %206 = load volatile i64, ptr %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %206, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp1.i11.i, %if.end.i.i169 ], [ %cmp34.i, %land.rhs.i ], [ %cmp42.i, %if.then41.i ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i44 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i45 = getelementptr i8, ptr %frame, i64 12
  %207 = load volatile i32, ptr %arrayidx1.i45, align 4
  %cmp.i47 = icmp ugt i32 %207, -131073
  br i1 %cmp.i47, label %cond.true.i, label %cond.false.i

cond.true.i:
  %208 = load volatile i32, ptr %arrayidx1.i45, align 4
  br label %key_of.exit

cond.false.i:
  %209 = load volatile i32, ptr %arrayidx.i44, align 4
  %cmp.i21 = icmp eq i32 %209, 0
  br i1 %cmp.i21, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr %frame, i64 40
  %210 = load volatile i32, ptr %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr %frame, i64 16
  %211 = load volatile i32, ptr %arrayidx7.i, align 4
  %sub.i24 = sub i32 %210, %211
  br label %key_of.exit

cond.false9.i:
  %212 = load volatile i32, ptr %arrayidx.i44, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %208, %cond.true.i ], [ %sub.i24, %cond.true4.i ], [ %212, %cond.false9.i ]
  %213 = load volatile i32, ptr %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr %frame, i64 48
  %214 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i = and i32 %214, 16777215
  %add.i23 = add i32 %213, %and.i
  %mul.i = mul i32 %add.i23, -1640531535
  %xor.i = xor i32 %mul.i, %cond13.i
  %cmp18.i = icmp eq i32 %mul.i, %cond13.i
  %.xor.i = select i1 %cmp18.i, i32 1, i32 %xor.i
  br label %for.cond.i

for.cond.i:
  %slot.0.i = phi i32 [ 0, %key_of.exit ], [ %inc.i, %if.then9.i15 ]
  %idxprom.i11 = sext i32 %slot.0.i to i64
  %arrayidx.i12 = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 80), i64 %idxprom.i11
  %215 = load volatile i32, ptr addrspace(1) %arrayidx.i12, align 4
  %cmp.i13 = icmp eq i32 %215, 0
  br i1 %cmp.i13, label %if.then.i17, label %if.end.i14

if.then.i17:
  %216 = cmpxchg ptr addrspace(1) %arrayidx.i12, i32 %215, i32 %.xor.i monotonic monotonic, align 4
  %217 = extractvalue { i32, i1 } %216, 0
  br label %if.end.i14

if.end.i14:
  %owner.0.i = phi i32 [ %217, %if.then.i17 ], [ %215, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i454 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i454, label %if.else.i, label %if.then9.i15

if.then9.i15:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 336), i64 %idxprom.i11
  %218 = load volatile i32, ptr addrspace(1) %arrayidx15.i, align 4
  %cmp.i37 = icmp sgt i32 %218, -1
  br i1 %cmp.i37, label %if.then.i39, label %count.exit

if.then.i39:
  %219 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %220 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), align 4
  %cmp.i40 = icmp sgt i32 %220, -1
  br i1 %cmp.i40, label %if.then.i42, label %claim.exit

if.then.i42:
  %221 = atomicrmw add ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i16 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i42 ]
  %cmp.i = icmp sgt i32 %retval.0.i16, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %222 = load i64, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 64), align 16
  %tobool.i27.not = icmp eq i64 %222, 0
  %223 = inttoptr i64 %222 to ptr addrspace(1)
  %cond.i = select i1 %tobool.i27.not, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 600), ptr addrspace(1) %223
  %idxprom.i28 = zext nneg i32 %retval.0.i16 to i64
  %arrayidx.i29 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr addrspace(1) %cond.i, i64 %idxprom.i28
  br label %do.body.i30

do.body.i30:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i32, %do.body.i30 ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i31 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %224 = load volatile i64, ptr %arrayidx2.i31, align 8
  %site.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 8
  %arrayidx4.i = getelementptr i64, ptr addrspace(1) %site.i, i64 %idxprom1.i
  store volatile i64 %224, ptr addrspace(1) %arrayidx4.i, align 8
  %inc.i32 = add i32 %word.0.i, 1
  %cmp.i33 = icmp slt i32 %inc.i32, 6
  br i1 %cmp.i33, label %do.body.i30, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %225 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i35 = and i32 %225, 16777215
  %cmp7.i36 = icmp eq i32 %and.i35, 16777215
  %.and.i = select i1 %cmp7.i36, i32 -1, i32 %and.i35
  %kernel12.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 4
  store volatile i32 %.and.i, ptr addrspace(1) %kernel12.i, align 4
  %226 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv.i56 = extractelement <6 x i32> %226, i64 0
  %block.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 56
  store volatile i32 %conv.i56, ptr addrspace(1) %block.i, align 8
  %conv1.i = extractelement <6 x i32> %226, i64 2
  %arrayidx3.i58 = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 60
  store volatile i32 %conv1.i, ptr addrspace(1) %arrayidx3.i58, align 4
  %227 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, align 32
  %conv4.i = extractelement <6 x i32> %227, i64 4
  %arrayidx6.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 64
  store volatile i32 %conv4.i, ptr addrspace(1) %arrayidx6.i, align 8
  %228 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv7.i = extractelement <6 x i32> %228, i64 0
  %thread.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 68
  store volatile i32 %conv7.i, ptr addrspace(1) %thread.i, align 4
  %conv9.i = extractelement <6 x i32> %228, i64 2
  %arrayidx11.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 72
  store volatile i32 %conv9.i, ptr addrspace(1) %arrayidx11.i, align 4
  %229 = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, align 32
  %conv12.i = extractelement <6 x i32> %229, i64 4
  %arrayidx14.i = getelementptr i8, ptr addrspace(1) %arrayidx.i29, i64 76
  store volatile i32 %conv12.i, ptr addrspace(1) %arrayidx14.i, align 4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  store volatile i32 1, ptr addrspace(1) %arrayidx.i29, align 8
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528) #5
  br label %record.exit

record.exit:
  %230 = load volatile i32, ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %230, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %if.then3.i ], [ -1, %if.end.i60 ], [ -1, %if.end43.i ], [ -1, %entry ]
  ret i32 %cond
}

define spir_func void @__devsan_mark(i64 %kernel) #0 {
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

declare spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32) #3

attributes #0 = { alwaysinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { cold noinline nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }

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

define spir_func [2 x i64] @__devsan_look_up(i64 %root, i64 %launch) alwaysinline nounwind {
  %bounds = call spir_func <2 x i64> @__devsan_bounds(i64 %root, i64 %launch)
  %offset = extractelement <2 x i64> %bounds, i32 0
  %size = extractelement <2 x i64> %bounds, i32 1
  %half = insertvalue [2 x i64] zeroinitializer, i64 %offset, 0
  %whole = insertvalue [2 x i64] %half, i64 %size, 1
  ret [2 x i64] %whole
}
