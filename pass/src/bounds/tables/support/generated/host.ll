; Made from ../support.c by `cargo xtask support`. Do not edit.

@__devsan_state = external global { { { i64, i32, i32, i64, i64, i64, i64 }, { i64, i64, i64, i32, i32 }, { [64 x i32], [64 x i32], i32, i32 }, [64 x { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }] }, { i64, i64, i64 }, { i64, i64, i64 } }, align 16
@__devsan_marks = external global [0 x i8], align 1
@__devsan_pieces = external global [0 x { i64, i64, i64, i64 }], align 32
@__devsan_hints = internal global [1024 x i32] zeroinitializer, align 16
@__devsan_memos = internal global [256 x [2 x i64]] zeroinitializer, align 16
@__devsan_convictions = internal global i32 0, align 4

define <2 x i64> @__devsan_bounds(i64 %root, i64 %launch) #0 {
entry:
  %0 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %cmp = icmp eq i64 %0, 0
  br i1 %cmp, label %cond.false, label %if.then, !prof !1

if.then:
  %shr = lshr i64 %root, 4
  %mul = mul i64 %shr, 2654435761
  %shr3 = lshr i64 %mul, 20
  %1 = inttoptr i64 %0 to ptr
  %starts = getelementptr i8, ptr %1, i64 512
  %idxprom = and i64 %shr3, 4095
  %arrayidx = getelementptr i32, ptr %starts, i64 %idxprom
  %2 = load i32, ptr %arrayidx, align 4, !invariant.load !{}
  %conv5 = zext i32 %2 to i64
  %add = add i64 %0, %conv5
  %3 = inttoptr i64 %add to ptr
  %start = getelementptr i8, ptr %3, i64 8
  %4 = load i64, ptr %start, align 8, !invariant.load !{}
  %sub = sub i64 %root, %4
  %vecinit = insertelement <2 x i64> poison, i64 %sub, i64 0
  %size = getelementptr i8, ptr %3, i64 16
  %5 = load i64, ptr %size, align 8, !invariant.load !{}
  %vecinit6 = insertelement <2 x i64> %vecinit, i64 %5, i64 1
  %6 = load i64, ptr %3, align 8, !invariant.load !{}
  %cmp7 = icmp ne i64 %6, %root
  %born = getelementptr i8, ptr %3, i64 24
  %7 = load i64, ptr %born, align 8, !invariant.load !{}
  %cmp9 = icmp ugt i64 %7, %launch
  %died = getelementptr i8, ptr %3, i64 32
  %8 = load i64, ptr %died, align 8, !invariant.load !{}
  %cmp12 = icmp uge i64 %launch, %8
  %and2014.not16 = or i1 %cmp7, %cmp9
  %and2315.not = or i1 %and2014.not16, %cmp12
  br i1 %and2315.not, label %cond.false, label %return, !prof !1

cond.false:
  %call32 = call <2 x i64> @__devsan_search(i64 %root, i64 %launch) #5
  br label %return

return:
  %retval.0 = phi <2 x i64> [ %vecinit6, %if.then ], [ %call32, %cond.false ]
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
  %0 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5752), align 8, !invariant.load !{}
  %tobool.not = icmp eq i64 %0, 0
  br i1 %tobool.not, label %cond.end, label %for.cond.i

for.cond.i:
  %tree.0.i = phi i32 [ %inc.i, %for.inc.i ], [ 0, %if.end ]
  %cmp.i = icmp samesign ult i32 %tree.0.i, 3
  br i1 %cmp.i, label %for.body.i, label %cond.end

for.body.i:
  %1 = inttoptr i64 %0 to ptr
  %trees.i = getelementptr i8, ptr %1, i64 64
  %idxprom.i = zext nneg i32 %tree.0.i to i64
  %arrayidx.i = getelementptr i32, ptr %trees.i, i64 %idxprom.i
  %2 = load i32, ptr %arrayidx.i, align 4, !invariant.load !{}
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
  %3 = inttoptr i64 %add.i to ptr
  %4 = load i32, ptr %3, align 4, !invariant.load !{}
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
  %5 = inttoptr i64 %add6.i to ptr
  %6 = load i64, ptr %5, align 8, !invariant.load !{}
  %sub7.i = sub i64 %root, %6
  %reach.i = getelementptr i8, ptr %5, i64 40
  %7 = load i64, ptr %reach.i, align 8, !invariant.load !{}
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
  %8 = inttoptr i64 %add to ptr
  %start = getelementptr i8, ptr %8, i64 8
  %9 = load i64, ptr %start, align 8, !invariant.load !{}
  %sub = sub i64 %root, %9
  %size5 = getelementptr i8, ptr %8, i64 16
  %10 = load i64, ptr %size5, align 8, !invariant.load !{}
  %cmp6 = icmp ugt i64 %sub, %10
  br i1 %cmp6, label %land.rhs, label %land.lhs.true

land.rhs:
  %11 = load i64, ptr %8, align 8, !invariant.load !{}
  %cmp8.not = icmp eq i64 %11, %root
  br i1 %cmp8.not, label %land.lhs.true, label %if.end38

land.lhs.true:
  %born = getelementptr i8, ptr %8, i64 24
  %12 = load i64, ptr %born, align 8, !invariant.load !{}
  %cmp10.not = icmp ugt i64 %12, %launch
  br i1 %cmp10.not, label %if.end38, label %if.then12

if.then12:
  %vecinit14 = insertelement <2 x i64> poison, i64 %sub, i64 0
  %died = getelementptr i8, ptr %8, i64 32
  %13 = load i64, ptr %died, align 8, !invariant.load !{}
  %cmp15 = icmp ult i64 %launch, %13
  %. = select i1 %cmp15, i64 %10, i64 0
  %vecinit21 = insertelement <2 x i64> %vecinit14, i64 %., i64 1
  br label %return

if.else:
  %14 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i22 = sub i64 %root, %14
  %15 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i23 = icmp ult i64 %sub.i22, %15
  br i1 %cmp.i23, label %if.then24, label %if.end38

if.then24:
  %mul.i = mul i64 %root, 2654435761
  %shr.i = lshr i64 %mul.i, 22
  %idxprom.i25 = and i64 %shr.i, 1023
  %arrayidx.i26 = getelementptr i32, ptr @__devsan_hints, i64 %idxprom.i25
  %16 = load i32, ptr %arrayidx.i26, align 4
  %idxprom1.i = zext i32 %16 to i64
  %arrayidx2.i = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom1.i
  %17 = load i64, ptr %arrayidx2.i, align 8, !invariant.load !{}
  %cmp.i27.not = icmp ult i64 %root, %17
  br i1 %cmp.i27.not, label %if.end.i, label %land.lhs.true.i30

land.lhs.true.i30:
  %arrayidx5.i = getelementptr i8, ptr %arrayidx2.i, i64 32
  %18 = load i64, ptr %arrayidx5.i, align 8, !invariant.load !{}
  %cmp7.i = icmp ult i64 %root, %18
  br i1 %cmp7.i, label %find_root.exit, label %if.end.i

if.end.i:
  %19 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %19, %if.end.i ], [ %sub.i37, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end.i ], [ %add.low.0.i, %do.body.i ]
  %div.i42 = lshr i32 %left.0.i, 1
  %sub.i37 = sub i32 %left.0.i, %div.i42
  %add.i38 = add i32 %low.0.i, %div.i42
  %idxprom.i39 = zext i32 %add.i38 to i64
  %arrayidx.i40 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i39
  %20 = load i64, ptr %arrayidx.i40, align 32, !invariant.load !{}
  %cmp.i41.not = icmp ugt i64 %20, %root
  %add.low.0.i = select i1 %cmp.i41.not, i32 %low.0.i, i32 %add.i38
  %cmp1.i = icmp ugt i32 %sub.i37, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  store i32 %add.low.0.i, ptr %arrayidx.i26, align 4
  br label %find_root.exit

find_root.exit:
  %retval.0.i29 = phi i32 [ %add.low.0.i, %find.exit ], [ %16, %land.lhs.true.i30 ]
  %idxprom = zext i32 %retval.0.i29 to i64
  %arrayidx = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom
  %size26 = getelementptr i8, ptr %arrayidx, i64 16
  %21 = load i64, ptr %size26, align 8, !invariant.load !{}
  %cmp27.not = icmp eq i64 %21, -1
  br i1 %cmp27.not, label %if.end38, label %if.then29

if.then29:
  %start31 = getelementptr i8, ptr %arrayidx, i64 8
  %22 = load i64, ptr %start31, align 8, !invariant.load !{}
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

define i32 @__devsan_report(ptr %frame) #2 {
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
  %arrayidx.i = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 80), i64 %idxprom.i
  %8 = load volatile i32, ptr %arrayidx.i, align 4
  %cmp.i1 = icmp eq i32 %8, 0
  br i1 %cmp.i1, label %if.then.i2, label %if.end.i

if.then.i2:
  %9 = cmpxchg ptr %arrayidx.i, i32 %8, i32 %.xor.i monotonic monotonic, align 4
  %10 = extractvalue { i32, i1 } %9, 0
  br label %if.end.i

if.end.i:
  %owner.0.i = phi i32 [ %10, %if.then.i2 ], [ %8, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i30 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i30, label %if.else.i, label %if.then9.i

if.then9.i:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 336), i64 %idxprom.i
  %11 = load volatile i32, ptr %arrayidx15.i, align 4
  %cmp.i17 = icmp sgt i32 %11, -1
  br i1 %cmp.i17, label %if.then.i19, label %count.exit

if.then.i19:
  %12 = atomicrmw add ptr %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %13 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), align 4
  %cmp.i20 = icmp sgt i32 %13, -1
  br i1 %cmp.i20, label %if.then.i22, label %claim.exit

if.then.i22:
  %14 = atomicrmw add ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i22 ]
  %cmp.i = icmp sgt i32 %retval.0.i, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %15 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 64), align 16
  %tobool.i8.not = icmp eq i64 %15, 0
  %16 = inttoptr i64 %15 to ptr
  %cond.i = select i1 %tobool.i8.not, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 600), ptr %16
  %idxprom.i9 = zext nneg i32 %retval.0.i to i64
  %arrayidx.i10 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr %cond.i, i64 %idxprom.i9
  br label %do.body.i

do.body.i:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i12, %do.body.i ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i11 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %17 = load volatile i64, ptr %arrayidx2.i11, align 8
  %site.i = getelementptr i8, ptr %arrayidx.i10, i64 8
  %arrayidx4.i = getelementptr i64, ptr %site.i, i64 %idxprom1.i
  store volatile i64 %17, ptr %arrayidx4.i, align 8
  %inc.i12 = add i32 %word.0.i, 1
  %cmp.i13 = icmp slt i32 %inc.i12, 6
  br i1 %cmp.i13, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %18 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i15 = and i32 %18, 16777215
  %cmp7.i16 = icmp eq i32 %and.i15, 16777215
  %.and.i = select i1 %cmp7.i16, i32 -1, i32 %and.i15
  %kernel12.i = getelementptr i8, ptr %arrayidx.i10, i64 4
  store volatile i32 %.and.i, ptr %kernel12.i, align 4
  %call.i = call i32 @omp_get_team_num() #6
  %block.i = getelementptr i8, ptr %arrayidx.i10, i64 56
  store volatile i32 %call.i, ptr %block.i, align 8
  %call1.i = call i32 @omp_get_thread_num() #6
  %thread.i = getelementptr i8, ptr %arrayidx.i10, i64 68
  store volatile i32 %call1.i, ptr %thread.i, align 4
  fence seq_cst
  store volatile i32 1, ptr %arrayidx.i10, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %19 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 596), align 4
  ret i32 %19
}

define i32 @__devsan_report_granted(ptr %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr %frame, i64 24
  %0 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr %frame, i64 16
  %1 = load volatile i64, ptr %arrayidx1.i, align 8
  %2 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i47 = icmp ugt i64 %1, %2
  br i1 %cmp.i47, label %if.end11.i, label %if.end.i48

if.end.i48:
  %3 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i49 = sub i64 %3, %1
  %arrayidx.i50 = getelementptr i8, ptr %frame, i64 32
  %4 = load volatile i64, ptr %arrayidx.i50, align 8
  %cmp1.i.not = icmp ugt i64 %4, %sub.i49
  br i1 %cmp1.i.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i52 = getelementptr i8, ptr %frame, i64 40
  %5 = load volatile i32, ptr %arrayidx.i52, align 4
  %6 = load volatile i32, ptr %frame, align 4
  %and.i56 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i56
  %sub.i57 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i57
  %tobool.i58.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i58.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i38 = getelementptr i8, ptr %frame, i64 12
  %7 = load volatile i32, ptr %arrayidx1.i38, align 4
  %cmp.i40 = icmp ugt i32 %7, -131073
  br i1 %cmp.i40, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr %arrayidx1.i38, align 4
  %and.i61 = and i32 %8, -61441
  %or.i62 = or disjoint i32 %and.i61, 24576
  store volatile i32 %or.i62, ptr %arrayidx1.i38, align 4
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
  %16 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %tobool.i72.not = icmp eq i64 %16, 0
  br i1 %tobool.i72.not, label %cond.end, label %if.end.i76

if.end.i76:
  %arrayidx.i77 = getelementptr i8, ptr %frame, i64 40
  %17 = load volatile i64, ptr %arrayidx.i77, align 8
  %shr.i78 = lshr i64 %17, 21
  %conv.i79 = trunc i64 %shr.i78 to i32
  %mul.i114 = mul i32 %conv.i79, -1640531535
  %18 = load volatile i32, ptr %arrayidx.i41, align 4
  %add.i117 = add i32 %mul.i114, %18
  %mul2.i = mul i32 %add.i117, -1640531535
  %19 = load volatile i32, ptr %arrayidx1.i42, align 4
  %add5.i = add i32 %mul2.i, %19
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i120 = getelementptr i8, ptr %frame, i64 48
  %20 = load volatile i64, ptr %arrayidx7.i120, align 8
  %shr.i121 = lshr i64 %20, 24
  %conv.i122 = trunc i64 %shr.i121 to i32
  %add8.i = add i32 %mul6.i, %conv.i122
  %mul9.i = mul i32 %add8.i, -1640531535
  %21 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5752), align 8
  %tobool.i123.not = icmp eq i64 %21, 0
  br i1 %tobool.i123.not, label %choose_memo.exit, label %cond.true.i126

cond.true.i126:
  %22 = inttoptr i64 %21 to ptr
  %version.i = getelementptr i8, ptr %22, i64 80
  %23 = load i32, ptr %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i124 = phi i32 [ %23, %cond.true.i126 ], [ 0, %if.end.i76 ]
  %add10.i = add i32 %mul9.i, %cond.i124
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr %frame, i64 72
  store volatile i32 %mul11.i, ptr %arrayidx12.i, align 4
  %24 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr3.i = lshr i32 %24, 24
  %idxprom.i82 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i83 = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom.i82
  %arrayidx5.i84 = getelementptr i8, ptr %arrayidx4.i83, i64 8
  %25 = load volatile i64, ptr %arrayidx5.i84, align 8
  %arrayidx6.i = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %25, ptr %arrayidx6.i, align 8
  %26 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr9.i = lshr i32 %26, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom10.i
  %27 = load volatile i64, ptr %arrayidx11.i, align 16
  %28 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv15.i = zext i32 %28 to i64
  %shl.i86 = shl nuw i64 %conv15.i, 32
  %sub.i87 = sub i64 %27, %shl.i86
  %arrayidx16.i88 = getelementptr i8, ptr %frame, i64 64
  store volatile i64 %sub.i87, ptr %arrayidx16.i88, align 8
  %29 = load volatile i64, ptr %arrayidx.i77, align 8
  %30 = load volatile i64, ptr %arrayidx16.i88, align 8
  %sub19.i = sub i64 %29, %30
  %31 = load volatile i64, ptr %arrayidx6.i, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %31
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %32 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub.i.i = sub i64 %32, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr %frame, i64 32
  %33 = load volatile i64, ptr %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %33, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %34 = load volatile i32, ptr %arrayidx.i77, align 4
  %35 = load volatile i32, ptr %frame, align 4
  %and.i.i = and i32 %35, 7
  %notmask223 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask223, -1
  %and4.i.i = and i32 %34, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %cond.end, label %if.end26.i

if.end26.i:
  %36 = load volatile i32, ptr %arrayidx12.i, align 4
  %37 = load volatile i32, ptr %frame, align 4
  %mul.i89 = mul i32 %37, -1640531535
  %add.i90 = add i32 %36, %mul.i89
  %arrayidx32.i91 = getelementptr i8, ptr %frame, i64 4
  %38 = load volatile i32, ptr %arrayidx32.i91, align 4
  %or.i92 = or i32 %38, 1
  %add33.i = add i32 %add.i90, %or.i92
  store volatile i32 %add33.i, ptr %arrayidx12.i, align 4
  %39 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr38.i = lshr i32 %39, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr %arrayidx40.i, i64 8
  %40 = load volatile i64, ptr %arrayidx41.i, align 8
  store volatile i64 %40, ptr %arrayidx16.i88, align 8
  %41 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr45.i = lshr i32 %41, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom46.i
  %42 = load volatile i64, ptr %arrayidx47.i, align 16
  %43 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv51.i = zext i32 %43 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %42, %shl52.i
  store volatile i64 %sub53.i, ptr %arrayidx6.i, align 8
  %44 = load volatile i64, ptr %arrayidx6.i, align 8
  %45 = load volatile i64, ptr %arrayidx16.i88, align 8
  %cmp.i93.not = icmp eq i64 %44, %45
  br i1 %cmp.i93.not, label %lor.lhs.false.i94, label %if.then63.i

lor.lhs.false.i94:
  %arrayidx59.i = getelementptr i8, ptr %frame, i64 68
  %46 = load volatile i32, ptr %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %46, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i128 = getelementptr i8, ptr %frame, i64 76
  store volatile i32 0, ptr %arrayidx1.i128, align 4
  br label %for.cond.i129

for.cond.i129:
  %47 = load volatile i32, ptr %arrayidx1.i128, align 4
  %cmp.i132 = icmp ult i32 %47, 4
  br i1 %cmp.i132, label %for.body.i, label %for.end.i

for.body.i:
  %48 = load volatile i32, ptr %arrayidx1.i128, align 4
  %and.i136 = and i32 %48, 1
  %tobool.i137.not = icmp eq i32 %and.i136, 0
  br i1 %tobool.i137.not, label %for.inc.i, label %cond.true.i151

cond.true.i151:
  %49 = load volatile i64, ptr %arrayidx.i77, align 8
  store volatile i64 %49, ptr %arrayidx6.i, align 8
  br label %for.cond.i153

for.cond.i153:
  %link.0.i = phi i32 [ 0, %cond.true.i151 ], [ %spec.select17.i, %for.end.i165 ]
  %tree.addr.0.i = phi i32 [ 1, %cond.true.i151 ], [ %inc.i169, %for.end.i165 ]
  %tobool.i154.not = icmp eq i32 %link.0.i, 0
  %cmp.i155 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i156 = select i1 %tobool.i154.not, i1 %cmp.i155, i1 false
  br i1 %spec.select.i156, label %for.body.i160, label %for.cond18.i

for.body.i160:
  %50 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %mul.i161 = shl nuw nsw i32 %tree.addr.0.i, 2
  %51 = or disjoint i32 %mul.i161, 64
  %add.i163 = zext nneg i32 %51 to i64
  %add1.i = add i64 %50, %add.i163
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i160 ], [ %add8.i178, %cond.end.i176 ]
  %shift.0.i = phi i32 [ 49, %for.body.i160 ], [ %sub.i170, %cond.end.i176 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr
  %link.1.i = load volatile i32, ptr %link.1.i.in, align 4
  %and.i164 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i164, 0
  br i1 %tobool3.i.not, label %for.end.i165, label %for.body4.i

for.body4.i:
  %sub.i170 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i170, 0
  br i1 %cmp5.i, label %cond.end.i176, label %cond.false.i171

cond.false.i171:
  %52 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub.i.i173 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i170 to i64
  %shr.i.i = lshr i64 %52, %sh_prom.i.i
  %conv.i.i = trunc i64 %shr.i.i to i32
  %and.i.i174 = shl i32 %conv.i.i, 2
  %mul.i.i = and i32 %and.i.i174, 508
  %add.i.i175 = add i32 %sub.i.i173, %mul.i.i
  %53 = zext i32 %add.i.i175 to i64
  br label %cond.end.i176

cond.end.i176:
  %cond.i177 = phi i64 [ %53, %cond.false.i171 ], [ 0, %for.body4.i ]
  %54 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add8.i178 = add i64 %54, %cond.i177
  br label %for.cond2.i, !llvm.loop !7

for.end.i165:
  %55 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i166 = add i64 %55, %conv9.i
  %56 = inttoptr i64 %add10.i166 to ptr
  %57 = load volatile i64, ptr %56, align 8
  %58 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub12.i = sub i64 %58, %57
  %59 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %59, %conv9.i
  %60 = inttoptr i64 %add14.i to ptr
  %reach.i168 = getelementptr i8, ptr %60, i64 40
  %61 = load volatile i64, ptr %reach.i168, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %61
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i169 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i153, !llvm.loop !8

for.cond18.i:
  %word.0.i157 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i153 ]
  %cmp19.i = icmp slt i32 %word.0.i157, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %62 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i157, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %62, %conv24.i
  %63 = inttoptr i64 %add25.i to ptr
  %64 = load volatile i64, ptr %63, align 8
  %add26.i = add i32 %word.0.i157, 10
  %idxprom.i158 = sext i32 %add26.i to i64
  %arrayidx27.i159 = getelementptr i64, ptr %frame, i64 %idxprom.i158
  store volatile i64 %64, ptr %arrayidx27.i159, align 8
  %inc29.i = add i32 %word.0.i157, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %65 = load volatile i32, ptr %arrayidx1.i128, align 4
  %and19.i = and i32 %65, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %66 = load volatile i64, ptr %arrayidx.i41, align 8
  store volatile i64 %66, ptr %arrayidx16.i88, align 8
  %reach.i180 = getelementptr i8, ptr %frame, i64 120
  %67 = load volatile i64, ptr %reach.i180, align 8
  %tobool.i181.not = icmp eq i64 %67, 0
  br i1 %tobool.i181.not, label %judge_inner.exit, label %lor.lhs.false.i183

lor.lhs.false.i183:
  %born.i = getelementptr i8, ptr %frame, i64 104
  %68 = load volatile i64, ptr %born.i, align 8
  %69 = load volatile i64, ptr %arrayidx7.i120, align 8
  %cmp.i202 = icmp ugt i64 %68, %69
  br i1 %cmp.i202, label %judge_inner.exit, label %if.end.i185

if.end.i185:
  %arrayidx1.i13.i = getelementptr i8, ptr %frame, i64 68
  %70 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %71 = and i32 %70, 61440
  %cmp.i187 = icmp eq i32 %71, 32768
  %died.i = getelementptr i8, ptr %frame, i64 112
  %72 = load volatile i64, ptr %died.i, align 8
  %73 = load volatile i64, ptr %arrayidx7.i120, align 8
  %cmp.i205.not = icmp ugt i64 %72, %73
  br i1 %cmp.i205.not, label %if.else.i189, label %if.then3.i197

if.then3.i197:
  br i1 %cmp.i187, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i = getelementptr i8, ptr %frame, i64 128
  %74 = load volatile i64, ptr %tag.i, align 8
  store volatile i64 %74, ptr %arrayidx16.i88, align 8
  br label %if.end17.i

if.else.i189:
  %flags.i = getelementptr i8, ptr %frame, i64 140
  %75 = load volatile i32, ptr %flags.i, align 4
  %and.i220 = and i32 %75, 1
  %tobool.i221.not = icmp eq i32 %and.i220, 0
  br i1 %tobool.i221.not, label %if.then9.i190, label %if.end17.i

if.then9.i190:
  %76 = load volatile i64, ptr %arrayidx.i77, align 8
  %start.i208 = getelementptr i8, ptr %frame, i64 88
  %77 = load volatile i64, ptr %start.i208, align 8
  %sub.i209 = sub i64 %76, %77
  %size.i211 = getelementptr i8, ptr %frame, i64 96
  %78 = load volatile i64, ptr %size.i211, align 8
  %cmp.i.i212 = icmp ugt i64 %sub.i209, %78
  br i1 %cmp.i.i212, label %if.end12.i, label %if.end.i.i213

if.end.i.i213:
  %79 = load volatile i64, ptr %size.i211, align 8
  %sub.i.i214 = sub i64 %79, %sub.i209
  %arrayidx.i.i215 = getelementptr i8, ptr %frame, i64 32
  %80 = load volatile i64, ptr %arrayidx.i.i215, align 8
  %cmp1.i.i216.not = icmp ugt i64 %80, %sub.i.i214
  br i1 %cmp1.i.i216.not, label %if.end12.i, label %judge_inner.exit

if.end12.i:
  %tag14.i = getelementptr i8, ptr %frame, i64 128
  %81 = load volatile i64, ptr %tag14.i, align 8
  store volatile i64 %81, ptr %arrayidx16.i88, align 8
  br label %judge_inner.exit

if.end17.i:
  %82 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %and.i.i195 = and i32 %82, -61441
  %shl.i.i196 = select i1 %cmp.i187, i32 4096, i32 0
  %or.i.i = or disjoint i32 %and.i.i195, %shl.i.i196
  store volatile i32 %or.i.i, ptr %arrayidx1.i13.i, align 4
  br label %judge_inner.exit

judge_inner.exit:
  %cmp34.i150.not = phi i1 [ true, %if.end12.i ], [ true, %if.end17.i ], [ false, %if.end22.i ], [ false, %lor.lhs.false.i183 ], [ false, %if.end.i.i213 ]
  %retval.0.i182 = phi i32 [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end22.i ], [ 1, %lor.lhs.false.i183 ], [ 1, %if.end.i.i213 ]
  br i1 %cmp34.i150.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %83 = load volatile i32, ptr %arrayidx1.i128, align 4
  %add.i139 = add i32 %83, 1
  store volatile i32 %add.i139, ptr %arrayidx1.i128, align 4
  br label %for.cond.i129, !llvm.loop !10

for.end.i:
  %84 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %84, 76
  %85 = inttoptr i64 %add41.i to ptr
  %86 = load volatile i32, ptr %85, align 4
  %tobool42.i.not = icmp ne i32 %86, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i133 = phi i32 [ %cond43.i, %for.end.i ], [ %retval.0.i182, %judge_inner.exit ]
  switch i32 %retval.0.i133, label %consult.exit.unreachabledefault [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr %frame, i64 120
  %87 = load volatile i64, ptr %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %87, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %88 = load volatile i64, ptr %arrayidx.i77, align 8
  %shr73.i = and i64 %88, -2097152
  %start.i = getelementptr i8, ptr %frame, i64 88
  store volatile i64 %shr73.i, ptr %start.i, align 8
  %size.i = getelementptr i8, ptr %frame, i64 96
  store volatile i64 2097152, ptr %size.i, align 8
  br label %if.end77.i

if.end77.i:
  %89 = load volatile i32, ptr %arrayidx12.i, align 4
  %90 = load volatile i32, ptr %frame, align 4
  %mul82.i.neg = mul i32 %90, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %89
  %91 = load volatile i32, ptr %arrayidx32.i91, align 4
  %or86.i = or i32 %91, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr %frame, i64 88
  %92 = load volatile i64, ptr %start91.i, align 8
  %93 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv94.i = zext i32 %93 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %92, %shl95.i
  %94 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr99.i = lshr i32 %94, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr %arrayidx101.i, align 16
  %size104.i = getelementptr i8, ptr %frame, i64 96
  %95 = load volatile i64, ptr %size104.i, align 8
  %96 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr107.i = lshr i32 %96, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr %arrayidx109.i, i64 8
  store volatile i64 %95, ptr %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i133, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %cond.end

if.end115.i:
  %97 = load volatile i32, ptr @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %97, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i95

if.then118.i:
  %98 = load volatile i32, ptr @__devsan_convictions, align 4
  %add119.i = add i32 %98, 1
  store volatile i32 %add119.i, ptr @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i95:
  %99 = load volatile i64, ptr %arrayidx16.i88, align 8
  %100 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv123.i = zext i32 %100 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %99, %shl124.i
  %101 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr128.i = lshr i32 %101, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr %arrayidx130.i, align 16
  %102 = load volatile i64, ptr %arrayidx16.i88, align 8
  %103 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr135.i = lshr i32 %103, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr %arrayidx137.i, i64 8
  store volatile i64 %102, ptr %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %104 = load volatile i64, ptr %arrayidx16.i88, align 8
  store volatile i64 %104, ptr %arrayidx.i41, align 8
  br label %cond.false

consult.exit.unreachabledefault:
  unreachable

if.end62.i:
  %105 = load volatile i64, ptr %arrayidx.i41, align 8
  %cmp64.i = icmp ne i64 %105, 0
  %106 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 76), align 4
  %tobool.i96 = icmp ne i32 %106, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i96
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i97

lor.lhs.false.i97:
  %arrayidx.i98 = getelementptr i8, ptr %frame, i64 40
  %107 = load volatile i64, ptr %arrayidx.i98, align 8
  %108 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i99 = sub i64 %107, %108
  %109 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i100 = icmp ult i64 %sub.i.i99, %109
  br i1 %cmp.i.i100, label %if.end.i102, label %cond.false

if.end.i102:
  %110 = load volatile i64, ptr %arrayidx.i98, align 8
  %111 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %111, %if.end.i102 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i102 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i222 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i222
  %add.i.i = add i32 %low.0.i.i, %div.i.i222
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i104 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i.i
  %112 = load i64, ptr %arrayidx.i.i104, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %112, %110
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i105 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i105, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i106 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i107 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i106
  %object_end.i = getelementptr i8, ptr %arrayidx3.i107, i64 24
  %113 = load i64, ptr %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i108 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %113, ptr %arrayidx4.i108, align 8
  %114 = load volatile i64, ptr %arrayidx.i98, align 8
  %115 = load volatile i64, ptr %arrayidx4.i108, align 8
  %cmp.i8.i = icmp ugt i64 %114, %115
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i111

if.end.i.i111:
  %116 = load volatile i64, ptr %arrayidx4.i108, align 8
  %sub.i9.i = sub i64 %116, %114
  %arrayidx.i10.i = getelementptr i8, ptr %frame, i64 32
  %117 = load volatile i64, ptr %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %117, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp34.i, %land.rhs.i ], [ %cmp1.i11.i, %if.end.i.i111 ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i33 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i34 = getelementptr i8, ptr %frame, i64 12
  %118 = load volatile i32, ptr %arrayidx1.i34, align 4
  %cmp.i36 = icmp ugt i32 %118, -131073
  br i1 %cmp.i36, label %cond.true.i, label %cond.false.i

cond.true.i:
  %119 = load volatile i32, ptr %arrayidx1.i34, align 4
  br label %key_of.exit

cond.false.i:
  %120 = load volatile i32, ptr %arrayidx.i33, align 4
  %cmp.i12 = icmp eq i32 %120, 0
  br i1 %cmp.i12, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr %frame, i64 40
  %121 = load volatile i32, ptr %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr %frame, i64 16
  %122 = load volatile i32, ptr %arrayidx7.i, align 4
  %sub.i = sub i32 %121, %122
  br label %key_of.exit

cond.false9.i:
  %123 = load volatile i32, ptr %arrayidx.i33, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %119, %cond.true.i ], [ %sub.i, %cond.true4.i ], [ %123, %cond.false9.i ]
  %124 = load volatile i32, ptr %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr %frame, i64 48
  %125 = load volatile i32, ptr %arrayidx16.i, align 4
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
  %arrayidx.i4 = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 80), i64 %idxprom.i
  %126 = load volatile i32, ptr %arrayidx.i4, align 4
  %cmp.i5 = icmp eq i32 %126, 0
  br i1 %cmp.i5, label %if.then.i8, label %if.end.i6

if.then.i8:
  %127 = cmpxchg ptr %arrayidx.i4, i32 %126, i32 %.xor.i monotonic monotonic, align 4
  %128 = extractvalue { i32, i1 } %127, 0
  br label %if.end.i6

if.end.i6:
  %owner.0.i = phi i32 [ %128, %if.then.i8 ], [ %126, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i224 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i224, label %if.else.i, label %if.then9.i

if.then9.i:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 336), i64 %idxprom.i
  %129 = load volatile i32, ptr %arrayidx15.i, align 4
  %cmp.i26 = icmp sgt i32 %129, -1
  br i1 %cmp.i26, label %if.then.i28, label %count.exit

if.then.i28:
  %130 = atomicrmw add ptr %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %131 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), align 4
  %cmp.i29 = icmp sgt i32 %131, -1
  br i1 %cmp.i29, label %if.then.i31, label %claim.exit

if.then.i31:
  %132 = atomicrmw add ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i7 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i31 ]
  %cmp.i = icmp sgt i32 %retval.0.i7, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %133 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 64), align 16
  %tobool.i17.not = icmp eq i64 %133, 0
  %134 = inttoptr i64 %133 to ptr
  %cond.i = select i1 %tobool.i17.not, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 600), ptr %134
  %idxprom.i18 = zext nneg i32 %retval.0.i7 to i64
  %arrayidx.i19 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr %cond.i, i64 %idxprom.i18
  br label %do.body.i

do.body.i:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i21, %do.body.i ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i20 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %135 = load volatile i64, ptr %arrayidx2.i20, align 8
  %site.i = getelementptr i8, ptr %arrayidx.i19, i64 8
  %arrayidx4.i = getelementptr i64, ptr %site.i, i64 %idxprom1.i
  store volatile i64 %135, ptr %arrayidx4.i, align 8
  %inc.i21 = add i32 %word.0.i, 1
  %cmp.i22 = icmp slt i32 %inc.i21, 6
  br i1 %cmp.i22, label %do.body.i, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %136 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i24 = and i32 %136, 16777215
  %cmp7.i25 = icmp eq i32 %and.i24, 16777215
  %.and.i = select i1 %cmp7.i25, i32 -1, i32 %and.i24
  %kernel12.i = getelementptr i8, ptr %arrayidx.i19, i64 4
  store volatile i32 %.and.i, ptr %kernel12.i, align 4
  %call.i = call i32 @omp_get_team_num() #6
  %block.i = getelementptr i8, ptr %arrayidx.i19, i64 56
  store volatile i32 %call.i, ptr %block.i, align 8
  %call1.i = call i32 @omp_get_thread_num() #6
  %thread.i = getelementptr i8, ptr %arrayidx.i19, i64 68
  store volatile i32 %call1.i, ptr %thread.i, align 4
  fence seq_cst
  store volatile i32 1, ptr %arrayidx.i19, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %137 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %137, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %entry ], [ -1, %if.then3.i ], [ -1, %if.end35.i ], [ -1, %land.lhs.true.i ], [ -1, %if.end77.i ]
  ret i32 %cond
}

define i32 @__devsan_report_any(ptr %frame) #2 {
entry:
  %arrayidx.i = getelementptr i8, ptr %frame, i64 24
  %0 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i2 = icmp eq i64 %0, -1
  br i1 %cmp.i2, label %cond.end, label %if.end.i

if.end.i:
  %arrayidx1.i = getelementptr i8, ptr %frame, i64 16
  %1 = load volatile i64, ptr %arrayidx1.i, align 8
  %2 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i64 = icmp ugt i64 %1, %2
  br i1 %cmp.i64, label %if.end11.i, label %if.end.i65

if.end.i65:
  %3 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i66 = sub i64 %3, %1
  %arrayidx.i67 = getelementptr i8, ptr %frame, i64 32
  %4 = load volatile i64, ptr %arrayidx.i67, align 8
  %cmp1.i68.not = icmp ugt i64 %4, %sub.i66
  br i1 %cmp1.i68.not, label %if.end11.i, label %if.then3.i

if.then3.i:
  %arrayidx.i71 = getelementptr i8, ptr %frame, i64 40
  %5 = load volatile i32, ptr %arrayidx.i71, align 4
  %6 = load volatile i32, ptr %frame, align 4
  %and.i75 = and i32 %6, 7
  %notmask = shl nsw i32 -1, %and.i75
  %sub.i76 = xor i32 %notmask, -1
  %and4.i = and i32 %5, %sub.i76
  %tobool.i77.not = icmp eq i32 %and4.i, 0
  br i1 %tobool.i77.not, label %cond.end, label %lor.lhs.false.i

lor.lhs.false.i:
  %arrayidx1.i49 = getelementptr i8, ptr %frame, i64 12
  %7 = load volatile i32, ptr %arrayidx1.i49, align 4
  %cmp.i51 = icmp ugt i32 %7, -131073
  br i1 %cmp.i51, label %if.end7.i, label %cond.end

if.end7.i:
  %8 = load volatile i32, ptr %arrayidx1.i49, align 4
  %shr.i.mask = and i32 %8, -65536
  %cmp.i81 = icmp eq i32 %shr.i.mask, -131072
  br i1 %cmp.i81, label %if.end11.i, label %if.then9.i

if.then9.i:
  %9 = load volatile i32, ptr %arrayidx1.i49, align 4
  %and.i94 = and i32 %9, -61441
  %or.i95 = or disjoint i32 %and.i94, 24576
  store volatile i32 %or.i95, ptr %arrayidx1.i49, align 4
  br label %cond.false

if.end11.i:
  %arrayidx.i87 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i88 = getelementptr i8, ptr %frame, i64 12
  %10 = load volatile i32, ptr %arrayidx1.i88, align 4
  %shr.i89.mask = and i32 %10, -65536
  %cmp.i91 = icmp eq i32 %shr.i89.mask, -131072
  br i1 %cmp.i91, label %land.lhs.true15.i, label %if.end20.i

land.lhs.true15.i:
  %arrayidx.i98 = getelementptr i8, ptr %frame, i64 40
  %11 = load volatile i64, ptr %arrayidx.i98, align 8
  %12 = load volatile i64, ptr %arrayidx.i87, align 8
  %sub.i100 = sub i64 %12, %11
  %shl.i101 = shl i64 %sub.i100, 16
  %shr.i102 = ashr exact i64 %shl.i101, 16
  %add.i103 = add i64 %11, %shr.i102
  %cmp17.i = icmp ult i64 %add.i103, 4096
  br i1 %cmp17.i, label %if.then18.i, label %if.end20.i

if.then18.i:
  store volatile i64 -246290604621824, ptr %arrayidx.i87, align 8
  br label %if.end20.i

if.end20.i:
  %13 = load volatile i32, ptr %arrayidx1.i88, align 4
  %cmp.i55 = icmp ugt i32 %13, -131073
  br i1 %cmp.i55, label %if.then22.i, label %if.end62.i

if.then22.i:
  %14 = load volatile i32, ptr %arrayidx1.i88, align 4
  %shr.i84.mask = and i32 %14, -65536
  %cmp.i86 = icmp eq i32 %shr.i84.mask, -131072
  br i1 %cmp.i86, label %if.end35.i, label %land.lhs.true26.i

land.lhs.true26.i:
  %15 = load volatile i32, ptr %arrayidx1.i88, align 4
  %16 = and i32 %15, 61440
  %cmp28.i = icmp samesign ult i32 %16, 28672
  br i1 %cmp28.i, label %if.then29.i, label %if.end35.i

if.then29.i:
  %17 = load volatile i32, ptr %arrayidx1.i88, align 4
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
  %21 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %tobool.i118.not = icmp eq i64 %21, 0
  br i1 %tobool.i118.not, label %if.then.i119, label %if.end.i123

if.then.i119:
  %22 = load volatile i32, ptr %arrayidx1.i88, align 4
  %shr.i.i.mask = and i32 %22, -65536
  %cmp.i52.i = icmp eq i32 %shr.i.i.mask, -131072
  %cond.i121 = select i1 %cmp.i52.i, i32 2, i32 1
  br label %judge_by_table.exit

if.end.i123:
  %arrayidx.i124 = getelementptr i8, ptr %frame, i64 40
  %23 = load volatile i64, ptr %arrayidx.i124, align 8
  %shr.i125 = lshr i64 %23, 21
  %conv.i126 = trunc i64 %shr.i125 to i32
  %mul.i168 = mul i32 %conv.i126, -1640531535
  %24 = load volatile i32, ptr %arrayidx.i87, align 4
  %add.i171 = add i32 %mul.i168, %24
  %mul2.i = mul i32 %add.i171, -1640531535
  %25 = load volatile i32, ptr %arrayidx1.i88, align 4
  %add5.i = add i32 %mul2.i, %25
  %mul6.i = mul i32 %add5.i, -1640531535
  %arrayidx7.i174 = getelementptr i8, ptr %frame, i64 48
  %26 = load volatile i64, ptr %arrayidx7.i174, align 8
  %shr.i175 = lshr i64 %26, 24
  %conv.i176 = trunc i64 %shr.i175 to i32
  %add8.i = add i32 %mul6.i, %conv.i176
  %mul9.i = mul i32 %add8.i, -1640531535
  %27 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5752), align 8
  %tobool.i177.not = icmp eq i64 %27, 0
  br i1 %tobool.i177.not, label %choose_memo.exit, label %cond.true.i180

cond.true.i180:
  %28 = inttoptr i64 %27 to ptr
  %version.i = getelementptr i8, ptr %28, i64 80
  %29 = load i32, ptr %version.i, align 8
  br label %choose_memo.exit

choose_memo.exit:
  %cond.i178 = phi i32 [ %29, %cond.true.i180 ], [ 0, %if.end.i123 ]
  %add10.i = add i32 %mul9.i, %cond.i178
  %mul11.i = mul i32 %add10.i, -1640531535
  %arrayidx12.i = getelementptr i8, ptr %frame, i64 72
  store volatile i32 %mul11.i, ptr %arrayidx12.i, align 4
  %30 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr3.i = lshr i32 %30, 24
  %idxprom.i129 = zext nneg i32 %shr3.i to i64
  %arrayidx4.i130 = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom.i129
  %arrayidx5.i131 = getelementptr i8, ptr %arrayidx4.i130, i64 8
  %31 = load volatile i64, ptr %arrayidx5.i131, align 8
  %arrayidx6.i = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %31, ptr %arrayidx6.i, align 8
  %32 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr9.i = lshr i32 %32, 24
  %idxprom10.i = zext nneg i32 %shr9.i to i64
  %arrayidx11.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom10.i
  %33 = load volatile i64, ptr %arrayidx11.i, align 16
  %34 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv15.i = zext i32 %34 to i64
  %shl.i133 = shl nuw i64 %conv15.i, 32
  %sub.i134 = sub i64 %33, %shl.i133
  %arrayidx16.i135 = getelementptr i8, ptr %frame, i64 64
  store volatile i64 %sub.i134, ptr %arrayidx16.i135, align 8
  %35 = load volatile i64, ptr %arrayidx.i124, align 8
  %36 = load volatile i64, ptr %arrayidx16.i135, align 8
  %sub19.i = sub i64 %35, %36
  %37 = load volatile i64, ptr %arrayidx6.i, align 8
  %cmp.i.i = icmp ugt i64 %sub19.i, %37
  br i1 %cmp.i.i, label %if.end26.i, label %if.end.i.i

if.end.i.i:
  %38 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub.i.i = sub i64 %38, %sub19.i
  %arrayidx.i.i = getelementptr i8, ptr %frame, i64 32
  %39 = load volatile i64, ptr %arrayidx.i.i, align 8
  %cmp1.i.i.not = icmp ugt i64 %39, %sub.i.i
  br i1 %cmp1.i.i.not, label %if.end26.i, label %land.lhs.true.i

land.lhs.true.i:
  %40 = load volatile i32, ptr %arrayidx.i124, align 4
  %41 = load volatile i32, ptr %frame, align 4
  %and.i.i = and i32 %41, 7
  %notmask442 = shl nsw i32 -1, %and.i.i
  %sub.i50.i = xor i32 %notmask442, -1
  %and4.i.i = and i32 %40, %sub.i50.i
  %tobool.i.i.not = icmp eq i32 %and4.i.i, 0
  br i1 %tobool.i.i.not, label %judge_by_table.exit, label %if.end26.i

if.end26.i:
  %42 = load volatile i32, ptr %arrayidx12.i, align 4
  %43 = load volatile i32, ptr %frame, align 4
  %mul.i136 = mul i32 %43, -1640531535
  %add.i137 = add i32 %42, %mul.i136
  %arrayidx32.i138 = getelementptr i8, ptr %frame, i64 4
  %44 = load volatile i32, ptr %arrayidx32.i138, align 4
  %or.i139 = or i32 %44, 1
  %add33.i = add i32 %add.i137, %or.i139
  store volatile i32 %add33.i, ptr %arrayidx12.i, align 4
  %45 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr38.i = lshr i32 %45, 24
  %idxprom39.i = zext nneg i32 %shr38.i to i64
  %arrayidx40.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom39.i
  %arrayidx41.i = getelementptr i8, ptr %arrayidx40.i, i64 8
  %46 = load volatile i64, ptr %arrayidx41.i, align 8
  store volatile i64 %46, ptr %arrayidx16.i135, align 8
  %47 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr45.i = lshr i32 %47, 24
  %idxprom46.i = zext nneg i32 %shr45.i to i64
  %arrayidx47.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom46.i
  %48 = load volatile i64, ptr %arrayidx47.i, align 16
  %49 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv51.i = zext i32 %49 to i64
  %shl52.i = shl nuw i64 %conv51.i, 32
  %sub53.i = sub i64 %48, %shl52.i
  store volatile i64 %sub53.i, ptr %arrayidx6.i, align 8
  %50 = load volatile i64, ptr %arrayidx6.i, align 8
  %51 = load volatile i64, ptr %arrayidx16.i135, align 8
  %cmp.i144.not = icmp eq i64 %50, %51
  br i1 %cmp.i144.not, label %lor.lhs.false.i145, label %if.then63.i

lor.lhs.false.i145:
  %arrayidx59.i = getelementptr i8, ptr %frame, i64 68
  %52 = load volatile i32, ptr %arrayidx59.i, align 4
  %cmp61.i.not = icmp ugt i32 %52, -65537
  br i1 %cmp61.i.not, label %if.end140.i, label %if.then63.i

if.then63.i:
  %arrayidx1.i182 = getelementptr i8, ptr %frame, i64 76
  store volatile i32 0, ptr %arrayidx1.i182, align 4
  br label %for.cond.i183

for.cond.i183:
  %53 = load volatile i32, ptr %arrayidx1.i182, align 4
  %cmp.i186 = icmp ult i32 %53, 4
  br i1 %cmp.i186, label %for.body.i, label %for.end.i

for.body.i:
  %54 = load volatile i32, ptr %arrayidx1.i182, align 4
  %and.i190 = and i32 %54, 1
  %tobool.i191.not.not = icmp eq i32 %and.i190, 0
  br i1 %tobool.i191.not.not, label %land.lhs.true.i192, label %cond.true.i211

land.lhs.true.i192:
  %55 = load volatile i32, ptr %arrayidx1.i88, align 4
  %shr.i23.i.mask = and i32 %55, -65536
  %cmp.i25.i = icmp eq i32 %shr.i23.i.mask, -131072
  br i1 %cmp.i25.i, label %cond.false.i196, label %for.inc.i

cond.true.i211:
  %56 = load volatile i64, ptr %arrayidx.i124, align 8
  br label %cond.end.i

cond.false.i196:
  %57 = load volatile i64, ptr %arrayidx.i124, align 8
  %58 = load volatile i64, ptr %arrayidx.i87, align 8
  %sub.i.i197 = sub i64 %58, %57
  %shl.i.i198 = shl i64 %sub.i.i197, 16
  %shr.i28.i = ashr exact i64 %shl.i.i198, 16
  %add.i.i199 = add i64 %57, %shr.i28.i
  br label %cond.end.i

cond.end.i:
  %cond.i200 = phi i64 [ %56, %cond.true.i211 ], [ %add.i.i199, %cond.false.i196 ]
  store volatile i64 %cond.i200, ptr %arrayidx6.i, align 8
  %cond16.i = select i1 %tobool.i191.not.not, i32 18, i32 10
  br label %for.cond.i213

for.cond.i213:
  %link.0.i = phi i32 [ 0, %cond.end.i ], [ %spec.select17.i, %for.end.i225 ]
  %tree.addr.0.i = phi i32 [ %and.i190, %cond.end.i ], [ %inc.i229, %for.end.i225 ]
  %tobool.i214.not = icmp eq i32 %link.0.i, 0
  %cmp.i215 = icmp samesign ult i32 %tree.addr.0.i, 3
  %spec.select.i216 = select i1 %tobool.i214.not, i1 %cmp.i215, i1 false
  br i1 %spec.select.i216, label %for.body.i220, label %for.cond18.i

for.body.i220:
  %59 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %mul.i221 = shl nuw nsw i32 %tree.addr.0.i, 2
  %60 = or disjoint i32 %mul.i221, 64
  %add.i223 = zext nneg i32 %60 to i64
  %add1.i = add i64 %59, %add.i223
  br label %for.cond2.i

for.cond2.i:
  %link.1.i.in.in = phi i64 [ %add1.i, %for.body.i220 ], [ %add8.i240, %cond.end.i238 ]
  %shift.0.i = phi i32 [ 49, %for.body.i220 ], [ %sub.i230, %cond.end.i238 ]
  %link.1.i.in = inttoptr i64 %link.1.i.in.in to ptr
  %link.1.i = load volatile i32, ptr %link.1.i.in, align 4
  %and.i224 = and i32 %link.1.i, 1
  %tobool3.i.not = icmp eq i32 %and.i224, 0
  br i1 %tobool3.i.not, label %for.end.i225, label %for.body4.i

for.body4.i:
  %sub.i230 = add i32 %shift.0.i, -7
  %cmp5.i = icmp slt i32 %sub.i230, 0
  br i1 %cmp5.i, label %cond.end.i238, label %cond.false.i231

cond.false.i231:
  %61 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub.i.i233 = add nsw i32 %link.1.i, -1
  %sh_prom.i.i = zext nneg i32 %sub.i230 to i64
  %shr.i.i234 = lshr i64 %61, %sh_prom.i.i
  %conv.i.i235 = trunc i64 %shr.i.i234 to i32
  %and.i.i236 = shl i32 %conv.i.i235, 2
  %mul.i.i = and i32 %and.i.i236, 508
  %add.i.i237 = add i32 %sub.i.i233, %mul.i.i
  %62 = zext i32 %add.i.i237 to i64
  br label %cond.end.i238

cond.end.i238:
  %cond.i239 = phi i64 [ %62, %cond.false.i231 ], [ 0, %for.body4.i ]
  %63 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add8.i240 = add i64 %63, %cond.i239
  br label %for.cond2.i, !llvm.loop !7

for.end.i225:
  %64 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %conv9.i = zext i32 %link.1.i to i64
  %add10.i226 = add i64 %64, %conv9.i
  %65 = inttoptr i64 %add10.i226 to ptr
  %66 = load volatile i64, ptr %65, align 8
  %67 = load volatile i64, ptr %arrayidx6.i, align 8
  %sub12.i = sub i64 %67, %66
  %68 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add14.i = add i64 %68, %conv9.i
  %69 = inttoptr i64 %add14.i to ptr
  %reach.i228 = getelementptr i8, ptr %69, i64 40
  %70 = load volatile i64, ptr %reach.i228, align 8
  %cmp15.i.not = icmp ult i64 %sub12.i, %70
  %spec.select17.i = select i1 %cmp15.i.not, i32 %link.1.i, i32 0
  %inc.i229 = add nuw nsw i32 %tree.addr.0.i, 1
  br label %for.cond.i213, !llvm.loop !8

for.cond18.i:
  %word.0.i217 = phi i32 [ %inc29.i, %for.body21.i ], [ 0, %for.cond.i213 ]
  %cmp19.i = icmp slt i32 %word.0.i217, 8
  br i1 %cmp19.i, label %for.body21.i, label %fetch.exit

for.body21.i:
  %71 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %mul22.i = shl i32 %word.0.i217, 3
  %add23.i = add i32 %link.0.i, %mul22.i
  %conv24.i = zext i32 %add23.i to i64
  %add25.i = add i64 %71, %conv24.i
  %72 = inttoptr i64 %add25.i to ptr
  %73 = load volatile i64, ptr %72, align 8
  %add26.i = add i32 %cond16.i, %word.0.i217
  %idxprom.i218 = sext i32 %add26.i to i64
  %arrayidx27.i219 = getelementptr i64, ptr %frame, i64 %idxprom.i218
  store volatile i64 %73, ptr %arrayidx27.i219, align 8
  %inc29.i = add i32 %word.0.i217, 1
  br label %for.cond18.i, !llvm.loop !9

fetch.exit:
  %74 = load volatile i32, ptr %arrayidx1.i182, align 4
  %and19.i = and i32 %74, 1
  %tobool20.i.not = icmp eq i32 %and19.i, 0
  br i1 %tobool20.i.not, label %for.inc.i, label %if.end22.i

if.end22.i:
  %75 = load volatile i64, ptr %arrayidx.i87, align 8
  store volatile i64 %75, ptr %arrayidx16.i135, align 8
  %76 = load volatile i32, ptr %arrayidx1.i88, align 4
  %shr.i.i207.mask = and i32 %76, -65536
  %cmp.i.i209 = icmp eq i32 %shr.i.i207.mask, -131072
  br i1 %cmp.i.i209, label %cond.true28.i, label %cond.false30.i

cond.true28.i:
  %arrayidx.i241 = getelementptr i8, ptr %frame, i64 144
  %reach.i242 = getelementptr i8, ptr %frame, i64 184
  %77 = load volatile i64, ptr %reach.i242, align 8
  %tobool.i243.not = icmp eq i64 %77, 0
  br i1 %tobool.i243.not, label %cond.end32.i, label %if.end.i245

if.end.i245:
  %78 = load volatile i64, ptr %arrayidx.i124, align 8
  %79 = load volatile i64, ptr %arrayidx.i87, align 8
  %sub.i29.i = sub i64 %79, %78
  %shl.i30.i = shl i64 %sub.i29.i, 16
  %shr.i.i246 = ashr exact i64 %shl.i30.i, 16
  %add.i.i247 = add i64 %78, %shr.i.i246
  store volatile i64 %add.i.i247, ptr %arrayidx6.i, align 8
  %80 = load volatile i64, ptr %arrayidx.i241, align 8
  %81 = load volatile i64, ptr %arrayidx6.i, align 8
  %cmp.i251 = icmp eq i64 %80, %81
  %born.i347 = getelementptr i8, ptr %frame, i64 168
  %82 = load volatile i64, ptr %born.i347, align 8
  %83 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i349 = icmp ugt i64 %82, %83
  br i1 %cmp.i349, label %cond.end32.i, label %lor.lhs.false.i253

lor.lhs.false.i253:
  br i1 %cmp.i251, label %if.end10.i, label %land.lhs.true.i254

land.lhs.true.i254:
  %84 = load volatile i64, ptr %arrayidx6.i, align 8
  %start.i257 = getelementptr i8, ptr %frame, i64 152
  %85 = load volatile i64, ptr %start.i257, align 8
  %sub.i258 = sub i64 %84, %85
  %size.i260 = getelementptr i8, ptr %frame, i64 160
  %86 = load volatile i64, ptr %size.i260, align 8
  %cmp8.i = icmp ugt i64 %sub.i258, %86
  br i1 %cmp8.i, label %cond.end32.i, label %if.end10.i

if.end10.i:
  %tag.i = getelementptr i8, ptr %frame, i64 192
  %87 = load volatile i64, ptr %tag.i, align 8
  store volatile i64 %87, ptr %arrayidx16.i135, align 8
  %died.i358 = getelementptr i8, ptr %frame, i64 176
  %88 = load volatile i64, ptr %died.i358, align 8
  %89 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i360.not = icmp ugt i64 %88, %89
  br i1 %cmp.i360.not, label %if.else.i263, label %if.then14.i

if.then14.i:
  %arrayidx1.i22.i275 = getelementptr i8, ptr %frame, i64 68
  %90 = load volatile i32, ptr %arrayidx1.i22.i275, align 4
  %and.i23.i = and i32 %90, -61441
  %or.i24.i = or disjoint i32 %and.i23.i, 32768
  store volatile i32 %or.i24.i, ptr %arrayidx1.i22.i275, align 4
  br label %if.end28.i

if.else.i263:
  %91 = load volatile i64, ptr %arrayidx.i124, align 8
  %start.i390 = getelementptr i8, ptr %frame, i64 152
  %92 = load volatile i64, ptr %start.i390, align 8
  %sub.i391 = sub i64 %91, %92
  %size.i393 = getelementptr i8, ptr %frame, i64 160
  %93 = load volatile i64, ptr %size.i393, align 8
  %cmp.i.i394 = icmp ugt i64 %sub.i391, %93
  br i1 %cmp.i.i394, label %if.else18.i, label %if.end.i.i395

if.end.i.i395:
  %94 = load volatile i64, ptr %size.i393, align 8
  %sub.i.i396 = sub i64 %94, %sub.i391
  %arrayidx.i.i397 = getelementptr i8, ptr %frame, i64 32
  %95 = load volatile i64, ptr %arrayidx.i.i397, align 8
  %cmp1.i.i398.not = icmp ugt i64 %95, %sub.i.i396
  br i1 %cmp1.i.i398.not, label %if.else18.i, label %if.then16.i

if.then16.i:
  %arrayidx1.i.i265 = getelementptr i8, ptr %frame, i64 68
  %96 = load volatile i32, ptr %arrayidx1.i.i265, align 4
  %and.i20.i = and i32 %96, -61441
  %or.i.i = or disjoint i32 %and.i20.i, 24576
  store volatile i32 %or.i.i, ptr %arrayidx1.i.i265, align 4
  %97 = load volatile i32, ptr %arrayidx.i124, align 4
  %98 = load volatile i32, ptr %frame, align 4
  %and.i.i267 = and i32 %98, 7
  %notmask443 = shl nsw i32 -1, %and.i.i267
  %sub.i.i269 = xor i32 %notmask443, -1
  %and4.i.i270 = and i32 %97, %sub.i.i269
  %tobool.i.i271.not = icmp eq i32 %and4.i.i270, 0
  %cond.i273 = zext i1 %tobool.i.i271.not to i32
  br label %cond.end32.i

if.else18.i:
  br i1 %cmp.i251, label %if.then20.i, label %if.else22.i

if.then20.i:
  %99 = load volatile i64, ptr %arrayidx.i241, align 8
  %100 = load volatile i64, ptr %start.i390, align 8
  %cmp.i405 = icmp ne i64 %99, %100
  %101 = load volatile i64, ptr %arrayidx.i124, align 8
  %102 = load volatile i64, ptr %start.i390, align 8
  %cmp5.i409 = icmp ult i64 %101, %102
  %or.cond.i = select i1 %cmp.i405, i1 true, i1 %cmp5.i409
  br i1 %or.cond.i, label %if.end.i412, label %cond.end32.i

if.end.i412:
  %reach.i413 = getelementptr i8, ptr %frame, i64 120
  %103 = load volatile i64, ptr %reach.i413, align 8
  %tobool.i414.not = icmp eq i64 %103, 0
  br i1 %tobool.i414.not, label %if.then9.i415, label %if.end13.i

if.then9.i415:
  br i1 %cmp5.i409, label %land.rhs.i417, label %cond.end32.i

land.rhs.i417:
  %flags.i = getelementptr i8, ptr %frame, i64 204
  %104 = load volatile i32, ptr %flags.i, align 4
  %and.i419 = lshr i32 %104, 1
  %and.i419.lobit = and i32 %and.i419, 1
  br label %cond.end32.i

if.end13.i:
  %born.i.i = getelementptr i8, ptr %frame, i64 104
  %105 = load volatile i64, ptr %born.i.i, align 8
  %106 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i.i421 = icmp ugt i64 %105, %106
  br i1 %cmp.i.i421, label %cond.end32.i, label %if.end15.i

if.end15.i:
  %died.i.i = getelementptr i8, ptr %frame, i64 112
  %107 = load volatile i64, ptr %died.i.i, align 8
  %108 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i19.i.not = icmp ugt i64 %107, %108
  br i1 %cmp.i19.i.not, label %lor.lhs.false.i422, label %cond.end32.i

lor.lhs.false.i422:
  %109 = load volatile i64, ptr %arrayidx.i124, align 8
  %start.i.i = getelementptr i8, ptr %frame, i64 88
  %110 = load volatile i64, ptr %start.i.i, align 8
  %sub.i.i423 = sub i64 %109, %110
  %size.i.i = getelementptr i8, ptr %frame, i64 96
  %111 = load volatile i64, ptr %size.i.i, align 8
  %cmp.i.i.i = icmp ugt i64 %sub.i.i423, %111
  br i1 %cmp.i.i.i, label %cond.end32.i, label %if.end.i.i.i

if.end.i.i.i:
  %112 = load volatile i64, ptr %size.i.i, align 8
  %sub.i.i.i = sub i64 %112, %sub.i.i423
  %arrayidx.i.i.i = getelementptr i8, ptr %frame, i64 32
  %113 = load volatile i64, ptr %arrayidx.i.i.i, align 8
  %cmp1.i.i.i.not = icmp ugt i64 %113, %sub.i.i.i
  br i1 %cmp1.i.i.i.not, label %cond.end32.i, label %if.end19.i

if.end19.i:
  %114 = load volatile i64, ptr %arrayidx.i241, align 8
  %115 = load volatile i64, ptr %start.i.i, align 8
  %sub.i426 = sub i64 %114, %115
  %116 = load volatile i64, ptr %size.i.i, align 8
  %cmp25.i = icmp eq i64 %sub.i426, %116
  %cmp.i405.not = xor i1 %cmp.i405, true
  %brmerge = or i1 %cmp25.i, %cmp.i405.not
  %.mux = select i1 %cmp25.i, i32 1, i32 0
  br i1 %brmerge, label %cond.end32.i, label %land.lhs.true29.i

land.lhs.true29.i:
  %117 = load volatile i64, ptr %size.i.i, align 8
  %cmp32.i = icmp ult i64 %sub.i426, %117
  br i1 %cmp32.i, label %land.rhs33.i, label %cond.end32.i

land.rhs33.i:
  %flags.i431 = getelementptr i8, ptr %frame, i64 140
  %118 = load volatile i32, ptr %flags.i431, align 4
  %and.i432 = and i32 %118, 1
  %119 = xor i32 %and.i432, 1
  br label %cond.end32.i

if.else22.i:
  %120 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 76), align 4
  %tobool23.i.not = icmp eq i32 %120, 0
  br i1 %tobool23.i.not, label %if.end28.i, label %cond.end32.i

if.end28.i:
  %reach.i277 = getelementptr i8, ptr %frame, i64 120
  %121 = load volatile i64, ptr %reach.i277, align 8
  %tobool.i278.not = icmp eq i64 %121, 0
  br i1 %tobool.i278.not, label %cond.end32.i, label %lor.lhs.false.i280

lor.lhs.false.i280:
  %born.i343 = getelementptr i8, ptr %frame, i64 104
  %122 = load volatile i64, ptr %born.i343, align 8
  %123 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i345 = icmp ugt i64 %122, %123
  br i1 %cmp.i345, label %cond.end32.i, label %if.end.i282

if.end.i282:
  %arrayidx1.i13.i = getelementptr i8, ptr %frame, i64 68
  %124 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %125 = and i32 %124, 61440
  %cmp.i284 = icmp eq i32 %125, 32768
  %died.i354 = getelementptr i8, ptr %frame, i64 112
  %126 = load volatile i64, ptr %died.i354, align 8
  %127 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i356.not = icmp ugt i64 %126, %127
  br i1 %cmp.i356.not, label %if.else.i286, label %if.then3.i298

if.then3.i298:
  br i1 %cmp.i284, label %if.then4.i, label %if.end17.i

if.then4.i:
  %tag.i300 = getelementptr i8, ptr %frame, i64 128
  %128 = load volatile i64, ptr %tag.i300, align 8
  store volatile i64 %128, ptr %arrayidx16.i135, align 8
  br label %if.end17.i

if.else.i286:
  %flags.i439 = getelementptr i8, ptr %frame, i64 140
  %129 = load volatile i32, ptr %flags.i439, align 4
  %and.i440 = and i32 %129, 1
  %tobool.i441.not = icmp eq i32 %and.i440, 0
  br i1 %tobool.i441.not, label %if.then9.i287, label %if.end17.i

if.then9.i287:
  %130 = load volatile i64, ptr %arrayidx.i124, align 8
  %start.i376 = getelementptr i8, ptr %frame, i64 88
  %131 = load volatile i64, ptr %start.i376, align 8
  %sub.i377 = sub i64 %130, %131
  %size.i379 = getelementptr i8, ptr %frame, i64 96
  %132 = load volatile i64, ptr %size.i379, align 8
  %cmp.i.i380 = icmp ugt i64 %sub.i377, %132
  br i1 %cmp.i.i380, label %if.end12.i, label %if.end.i.i381

if.end.i.i381:
  %133 = load volatile i64, ptr %size.i379, align 8
  %sub.i.i382 = sub i64 %133, %sub.i377
  %arrayidx.i.i383 = getelementptr i8, ptr %frame, i64 32
  %134 = load volatile i64, ptr %arrayidx.i.i383, align 8
  %cmp1.i.i384.not = icmp ugt i64 %134, %sub.i.i382
  br i1 %cmp1.i.i384.not, label %if.end12.i, label %cond.end32.i

if.end12.i:
  %tag14.i = getelementptr i8, ptr %frame, i64 128
  %135 = load volatile i64, ptr %tag14.i, align 8
  store volatile i64 %135, ptr %arrayidx16.i135, align 8
  br label %cond.end32.i

if.end17.i:
  %136 = load volatile i32, ptr %arrayidx1.i13.i, align 4
  %and.i.i293 = and i32 %136, -61441
  %shl.i.i294 = select i1 %cmp.i284, i32 4096, i32 0
  %or.i.i295 = or disjoint i32 %and.i.i293, %shl.i.i294
  store volatile i32 %or.i.i295, ptr %arrayidx1.i13.i, align 4
  br label %cond.end32.i

cond.false30.i:
  %reach.i303 = getelementptr i8, ptr %frame, i64 120
  %137 = load volatile i64, ptr %reach.i303, align 8
  %tobool.i304.not = icmp eq i64 %137, 0
  br i1 %tobool.i304.not, label %cond.end32.i, label %lor.lhs.false.i306

lor.lhs.false.i306:
  %born.i = getelementptr i8, ptr %frame, i64 104
  %138 = load volatile i64, ptr %born.i, align 8
  %139 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i341 = icmp ugt i64 %138, %139
  br i1 %cmp.i341, label %cond.end32.i, label %if.end.i308

if.end.i308:
  %arrayidx1.i13.i310 = getelementptr i8, ptr %frame, i64 68
  %140 = load volatile i32, ptr %arrayidx1.i13.i310, align 4
  %141 = and i32 %140, 61440
  %cmp.i313 = icmp eq i32 %141, 32768
  %died.i = getelementptr i8, ptr %frame, i64 112
  %142 = load volatile i64, ptr %died.i, align 8
  %143 = load volatile i64, ptr %arrayidx7.i174, align 8
  %cmp.i352.not = icmp ugt i64 %142, %143
  br i1 %cmp.i352.not, label %if.else.i316, label %if.then3.i333

if.then3.i333:
  br i1 %cmp.i313, label %if.then4.i334, label %if.end17.i324

if.then4.i334:
  %tag.i336 = getelementptr i8, ptr %frame, i64 128
  %144 = load volatile i64, ptr %tag.i336, align 8
  store volatile i64 %144, ptr %arrayidx16.i135, align 8
  br label %if.end17.i324

if.else.i316:
  %flags.i435 = getelementptr i8, ptr %frame, i64 140
  %145 = load volatile i32, ptr %flags.i435, align 4
  %and.i436 = and i32 %145, 1
  %tobool.i437.not = icmp eq i32 %and.i436, 0
  br i1 %tobool.i437.not, label %if.then9.i318, label %if.end17.i324

if.then9.i318:
  %146 = load volatile i64, ptr %arrayidx.i124, align 8
  %start.i363 = getelementptr i8, ptr %frame, i64 88
  %147 = load volatile i64, ptr %start.i363, align 8
  %sub.i364 = sub i64 %146, %147
  %size.i366 = getelementptr i8, ptr %frame, i64 96
  %148 = load volatile i64, ptr %size.i366, align 8
  %cmp.i.i367 = icmp ugt i64 %sub.i364, %148
  br i1 %cmp.i.i367, label %if.end12.i320, label %if.end.i.i368

if.end.i.i368:
  %149 = load volatile i64, ptr %size.i366, align 8
  %sub.i.i369 = sub i64 %149, %sub.i364
  %arrayidx.i.i370 = getelementptr i8, ptr %frame, i64 32
  %150 = load volatile i64, ptr %arrayidx.i.i370, align 8
  %cmp1.i.i371.not = icmp ugt i64 %150, %sub.i.i369
  br i1 %cmp1.i.i371.not, label %if.end12.i320, label %cond.end32.i

if.end12.i320:
  %tag14.i322 = getelementptr i8, ptr %frame, i64 128
  %151 = load volatile i64, ptr %tag14.i322, align 8
  store volatile i64 %151, ptr %arrayidx16.i135, align 8
  br label %cond.end32.i

if.end17.i324:
  %152 = load volatile i32, ptr %arrayidx1.i13.i310, align 4
  %and.i.i328 = and i32 %152, -61441
  %shl.i.i329 = select i1 %cmp.i313, i32 4096, i32 0
  %or.i.i330 = or disjoint i32 %and.i.i328, %shl.i.i329
  store volatile i32 %or.i.i330, ptr %arrayidx1.i13.i310, align 4
  br label %cond.end32.i

cond.end32.i:
  %cond33.i = phi i32 [ 1, %if.end.i.i381 ], [ 2, %cond.true28.i ], [ 0, %lor.lhs.false.i422 ], [ %cond.i273, %if.then16.i ], [ 0, %if.else22.i ], [ 1, %if.end.i245 ], [ 1, %land.lhs.true.i254 ], [ 0, %if.then20.i ], [ 1, %if.end13.i ], [ 0, %if.end15.i ], [ %and.i419.lobit, %land.rhs.i417 ], [ 1, %if.end.i.i368 ], [ 0, %if.end.i.i.i ], [ %.mux, %if.end19.i ], [ 0, %if.end12.i ], [ 0, %if.end17.i ], [ 1, %if.end28.i ], [ 1, %lor.lhs.false.i280 ], [ 0, %if.end12.i320 ], [ 0, %if.end17.i324 ], [ 1, %cond.false30.i ], [ 1, %lor.lhs.false.i306 ], [ 0, %if.then9.i415 ], [ 0, %land.lhs.true29.i ], [ %119, %land.rhs33.i ]
  %cmp34.i210.not = icmp eq i32 %cond33.i, 0
  br i1 %cmp34.i210.not, label %for.inc.i, label %consult.exit

for.inc.i:
  %153 = load volatile i32, ptr %arrayidx1.i182, align 4
  %add.i193 = add i32 %153, 1
  store volatile i32 %add.i193, ptr %arrayidx1.i182, align 4
  br label %for.cond.i183, !llvm.loop !10

for.end.i:
  %154 = load volatile i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 5744), align 16
  %add41.i = add i64 %154, 76
  %155 = inttoptr i64 %add41.i to ptr
  %156 = load volatile i32, ptr %155, align 4
  %tobool42.i.not = icmp ne i32 %156, 0
  %cond43.i = zext i1 %tobool42.i.not to i32
  br label %consult.exit

consult.exit:
  %retval.0.i187 = phi i32 [ %cond43.i, %for.end.i ], [ %cond33.i, %cond.end32.i ]
  switch i32 %retval.0.i187, label %judge_by_table.exit [
    i32 1, label %if.then68.i
    i32 0, label %if.end115.i
  ]

if.then68.i:
  %reach.i = getelementptr i8, ptr %frame, i64 120
  %157 = load volatile i64, ptr %reach.i, align 8
  %tobool70.i.not = icmp eq i64 %157, 0
  br i1 %tobool70.i.not, label %if.then71.i, label %if.end77.i

if.then71.i:
  %158 = load volatile i64, ptr %arrayidx.i124, align 8
  %shr73.i = and i64 %158, -2097152
  %start.i148 = getelementptr i8, ptr %frame, i64 88
  store volatile i64 %shr73.i, ptr %start.i148, align 8
  %size.i149 = getelementptr i8, ptr %frame, i64 96
  store volatile i64 2097152, ptr %size.i149, align 8
  br label %if.end77.i

if.end77.i:
  %159 = load volatile i32, ptr %arrayidx12.i, align 4
  %160 = load volatile i32, ptr %frame, align 4
  %mul82.i.neg = mul i32 %160, 1640531535
  %sub83.i = add i32 %mul82.i.neg, %159
  %161 = load volatile i32, ptr %arrayidx32.i138, align 4
  %or86.i = or i32 %161, 1
  %sub87.i = sub i32 %sub83.i, %or86.i
  store volatile i32 %sub87.i, ptr %arrayidx12.i, align 4
  %start91.i = getelementptr i8, ptr %frame, i64 88
  %162 = load volatile i64, ptr %start91.i, align 8
  %163 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv94.i = zext i32 %163 to i64
  %shl95.i = shl nuw i64 %conv94.i, 32
  %add96.i = add i64 %162, %shl95.i
  %164 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr99.i = lshr i32 %164, 24
  %idxprom100.i = zext nneg i32 %shr99.i to i64
  %arrayidx101.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom100.i
  store volatile i64 %add96.i, ptr %arrayidx101.i, align 16
  %size104.i = getelementptr i8, ptr %frame, i64 96
  %165 = load volatile i64, ptr %size104.i, align 8
  %166 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr107.i = lshr i32 %166, 24
  %idxprom108.i = zext nneg i32 %shr107.i to i64
  %arrayidx109.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom108.i
  %arrayidx110.i = getelementptr i8, ptr %arrayidx109.i, i64 8
  store volatile i64 %165, ptr %arrayidx110.i, align 8
  %cmp112.i.not = icmp eq i32 %retval.0.i187, 0
  br i1 %cmp112.i.not, label %if.end115.i, label %judge_by_table.exit

if.end115.i:
  %167 = load volatile i32, ptr @__devsan_convictions, align 4
  %cmp116.i = icmp ult i32 %167, 4096
  br i1 %cmp116.i, label %if.then118.i, label %if.else.i147

if.then118.i:
  %168 = load volatile i32, ptr @__devsan_convictions, align 4
  %add119.i = add i32 %168, 1
  store volatile i32 %add119.i, ptr @__devsan_convictions, align 4
  br label %if.end140.i

if.else.i147:
  %169 = load volatile i64, ptr %arrayidx16.i135, align 8
  %170 = load volatile i32, ptr %arrayidx12.i, align 4
  %conv123.i = zext i32 %170 to i64
  %shl124.i = shl nuw i64 %conv123.i, 32
  %add125.i = add i64 %169, %shl124.i
  %171 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr128.i = lshr i32 %171, 24
  %idxprom129.i = zext nneg i32 %shr128.i to i64
  %arrayidx130.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom129.i
  store volatile i64 %add125.i, ptr %arrayidx130.i, align 16
  %172 = load volatile i64, ptr %arrayidx16.i135, align 8
  %173 = load volatile i32, ptr %arrayidx12.i, align 4
  %shr135.i = lshr i32 %173, 24
  %idxprom136.i = zext nneg i32 %shr135.i to i64
  %arrayidx137.i = getelementptr [2 x i64], ptr @__devsan_memos, i64 %idxprom136.i
  %arrayidx138.i = getelementptr i8, ptr %arrayidx137.i, i64 8
  store volatile i64 %172, ptr %arrayidx138.i, align 8
  br label %if.end140.i

if.end140.i:
  %174 = load volatile i64, ptr %arrayidx16.i135, align 8
  store volatile i64 %174, ptr %arrayidx.i87, align 8
  br label %judge_by_table.exit

judge_by_table.exit:
  %retval.0.i122 = phi i32 [ %cond.i121, %if.then.i119 ], [ 1, %land.lhs.true.i ], [ 0, %if.end140.i ], [ %retval.0.i187, %consult.exit ], [ %retval.0.i187, %if.end77.i ]
  %cmp40.i.not = icmp eq i32 %retval.0.i122, 2
  br i1 %cmp40.i.not, label %if.end43.i, label %if.then41.i

if.then41.i:
  %cmp42.i = icmp ne i32 %retval.0.i122, 0
  br label %is_excused.exit

if.end43.i:
  %arrayidx.i104 = getelementptr i8, ptr %frame, i64 40
  %175 = load volatile i64, ptr %arrayidx.i104, align 8
  %176 = load volatile i64, ptr %arrayidx.i87, align 8
  %sub.i106 = sub i64 %176, %175
  %shl.i107 = shl i64 %sub.i106, 16
  %shr.i108 = ashr exact i64 %shl.i107, 16
  %add.i109 = add i64 %175, %shr.i108
  %arrayidx45.i = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %add.i109, ptr %arrayidx45.i, align 8
  %177 = load volatile i64, ptr %arrayidx45.i, align 8
  %178 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i4 = sub i64 %177, %178
  %179 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i5 = icmp ult i64 %sub.i4, %179
  br i1 %cmp.i5, label %if.end49.i, label %cond.end

if.end49.i:
  %180 = load volatile i64, ptr %arrayidx45.i, align 8
  %181 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 72), align 8
  br label %do.body.i

do.body.i:
  %left.0.i = phi i32 [ %181, %if.end49.i ], [ %sub.i6, %do.body.i ]
  %low.0.i = phi i32 [ 0, %if.end49.i ], [ %add.low.0.i, %do.body.i ]
  %div.i444 = lshr i32 %left.0.i, 1
  %sub.i6 = sub i32 %left.0.i, %div.i444
  %add.i7 = add i32 %low.0.i, %div.i444
  %idxprom.i8 = zext i32 %add.i7 to i64
  %arrayidx.i9 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i8
  %182 = load i64, ptr %arrayidx.i9, align 32, !invariant.load !{}
  %cmp.i10.not = icmp ugt i64 %182, %180
  %add.low.0.i = select i1 %cmp.i10.not, i32 %low.0.i, i32 %add.i7
  %cmp1.i = icmp ugt i32 %sub.i6, 1
  br i1 %cmp1.i, label %do.body.i, label %find.exit

find.exit:
  %idxprom.i = zext i32 %add.low.0.i to i64
  %arrayidx52.i = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i
  store volatile i64 0, ptr %arrayidx.i87, align 8
  %size.i = getelementptr i8, ptr %arrayidx52.i, i64 16
  %183 = load i64, ptr %size.i, align 8, !invariant.load !{}
  store volatile i64 %183, ptr %arrayidx.i, align 8
  %184 = load volatile i64, ptr %arrayidx.i104, align 8
  %start.i = getelementptr i8, ptr %arrayidx52.i, i64 8
  %185 = load i64, ptr %start.i, align 8, !invariant.load !{}
  %sub.i = sub i64 %184, %185
  store volatile i64 %sub.i, ptr %arrayidx1.i, align 8
  %186 = load volatile i64, ptr %arrayidx1.i, align 8
  %187 = load volatile i64, ptr %arrayidx.i, align 8
  %cmp.i58 = icmp ugt i64 %186, %187
  br i1 %cmp.i58, label %if.end62.i, label %if.end.i59

if.end.i59:
  %188 = load volatile i64, ptr %arrayidx.i, align 8
  %sub.i60 = sub i64 %188, %186
  %arrayidx.i61 = getelementptr i8, ptr %frame, i64 32
  %189 = load volatile i64, ptr %arrayidx.i61, align 8
  %cmp1.i62.not = icmp ugt i64 %189, %sub.i60
  br i1 %cmp1.i62.not, label %if.end62.i, label %cond.end

if.end62.i:
  %190 = load volatile i64, ptr %arrayidx.i87, align 8
  %cmp64.i = icmp ne i64 %190, 0
  %191 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 76), align 4
  %tobool.i150 = icmp ne i32 %191, 0
  %or.cond = select i1 %cmp64.i, i1 true, i1 %tobool.i150
  br i1 %or.cond, label %cond.false, label %lor.lhs.false.i151

lor.lhs.false.i151:
  %arrayidx.i152 = getelementptr i8, ptr %frame, i64 40
  %192 = load volatile i64, ptr %arrayidx.i152, align 8
  %193 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 48), align 16, !invariant.load !{}
  %sub.i.i153 = sub i64 %192, %193
  %194 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 56), align 8, !invariant.load !{}
  %cmp.i.i154 = icmp ult i64 %sub.i.i153, %194
  br i1 %cmp.i.i154, label %if.end.i156, label %cond.false

if.end.i156:
  %195 = load volatile i64, ptr %arrayidx.i152, align 8
  %196 = load i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 72), align 8
  br label %do.body.i.i

do.body.i.i:
  %left.0.i.i = phi i32 [ %196, %if.end.i156 ], [ %sub.i6.i, %do.body.i.i ]
  %low.0.i.i = phi i32 [ 0, %if.end.i156 ], [ %add.low.0.i.i, %do.body.i.i ]
  %div.i.i445 = lshr i32 %left.0.i.i, 1
  %sub.i6.i = sub i32 %left.0.i.i, %div.i.i445
  %add.i.i = add i32 %low.0.i.i, %div.i.i445
  %idxprom.i.i = zext i32 %add.i.i to i64
  %arrayidx.i.i158 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i.i
  %197 = load i64, ptr %arrayidx.i.i158, align 32, !invariant.load !{}
  %cmp.i7.i.not = icmp ugt i64 %197, %195
  %add.low.0.i.i = select i1 %cmp.i7.i.not, i32 %low.0.i.i, i32 %add.i.i
  %cmp1.i.i159 = icmp ugt i32 %sub.i6.i, 1
  br i1 %cmp1.i.i159, label %do.body.i.i, label %find.exit.i

find.exit.i:
  %idxprom.i160 = zext i32 %add.low.0.i.i to i64
  %arrayidx3.i161 = getelementptr { i64, i64, i64, i64 }, ptr @__devsan_pieces, i64 %idxprom.i160
  %object_end.i = getelementptr i8, ptr %arrayidx3.i161, i64 24
  %198 = load i64, ptr %object_end.i, align 8, !invariant.load !{}
  %arrayidx4.i162 = getelementptr i8, ptr %frame, i64 56
  store volatile i64 %198, ptr %arrayidx4.i162, align 8
  %199 = load volatile i64, ptr %arrayidx.i152, align 8
  %200 = load volatile i64, ptr %arrayidx4.i162, align 8
  %cmp.i8.i = icmp ugt i64 %199, %200
  br i1 %cmp.i8.i, label %cond.false, label %if.end.i.i165

if.end.i.i165:
  %201 = load volatile i64, ptr %arrayidx4.i162, align 8
  %sub.i9.i = sub i64 %201, %199
  %arrayidx.i10.i = getelementptr i8, ptr %frame, i64 32
  %202 = load volatile i64, ptr %arrayidx.i10.i, align 8
  %cmp1.i11.i = icmp ule i64 %202, %sub.i9.i
  br label %is_excused.exit

is_excused.exit:
  %retval.0.i = phi i1 [ %cmp1.i11.i, %if.end.i.i165 ], [ %cmp34.i, %land.rhs.i ], [ %cmp42.i, %if.then41.i ]
  br i1 %retval.0.i, label %cond.end, label %cond.false

cond.false:
  %arrayidx.i44 = getelementptr i8, ptr %frame, i64 8
  %arrayidx1.i45 = getelementptr i8, ptr %frame, i64 12
  %203 = load volatile i32, ptr %arrayidx1.i45, align 4
  %cmp.i47 = icmp ugt i32 %203, -131073
  br i1 %cmp.i47, label %cond.true.i, label %cond.false.i

cond.true.i:
  %204 = load volatile i32, ptr %arrayidx1.i45, align 4
  br label %key_of.exit

cond.false.i:
  %205 = load volatile i32, ptr %arrayidx.i44, align 4
  %cmp.i21 = icmp eq i32 %205, 0
  br i1 %cmp.i21, label %cond.true4.i, label %cond.false9.i

cond.true4.i:
  %arrayidx5.i = getelementptr i8, ptr %frame, i64 40
  %206 = load volatile i32, ptr %arrayidx5.i, align 4
  %arrayidx7.i = getelementptr i8, ptr %frame, i64 16
  %207 = load volatile i32, ptr %arrayidx7.i, align 4
  %sub.i24 = sub i32 %206, %207
  br label %key_of.exit

cond.false9.i:
  %208 = load volatile i32, ptr %arrayidx.i44, align 4
  br label %key_of.exit

key_of.exit:
  %cond13.i = phi i32 [ %204, %cond.true.i ], [ %sub.i24, %cond.true4.i ], [ %208, %cond.false9.i ]
  %209 = load volatile i32, ptr %frame, align 4
  %arrayidx16.i = getelementptr i8, ptr %frame, i64 48
  %210 = load volatile i32, ptr %arrayidx16.i, align 4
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
  %arrayidx.i12 = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 80), i64 %idxprom.i11
  %211 = load volatile i32, ptr %arrayidx.i12, align 4
  %cmp.i13 = icmp eq i32 %211, 0
  br i1 %cmp.i13, label %if.then.i17, label %if.end.i14

if.then.i17:
  %212 = cmpxchg ptr %arrayidx.i12, i32 %211, i32 %.xor.i monotonic monotonic, align 4
  %213 = extractvalue { i32, i1 } %212, 0
  br label %if.end.i14

if.end.i14:
  %owner.0.i = phi i32 [ %213, %if.then.i17 ], [ %211, %for.cond.i ]
  %cmp4.i = icmp eq i32 %owner.0.i, 0
  %cmp7.i = icmp eq i32 %owner.0.i, %.xor.i
  %or.i446 = or i1 %cmp4.i, %cmp7.i
  br i1 %or.i446, label %if.else.i, label %if.then9.i15

if.then9.i15:
  %inc.i = add i32 %slot.0.i, 1
  %cmp10.i = icmp slt i32 %inc.i, 64
  br i1 %cmp10.i, label %for.cond.i, label %if.end18.i, !llvm.loop !5

if.else.i:
  %arrayidx15.i = getelementptr i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 336), i64 %idxprom.i11
  %214 = load volatile i32, ptr %arrayidx15.i, align 4
  %cmp.i37 = icmp sgt i32 %214, -1
  br i1 %cmp.i37, label %if.then.i39, label %count.exit

if.then.i39:
  %215 = atomicrmw add ptr %arrayidx15.i, i32 1 monotonic, align 4
  br label %count.exit

count.exit:
  %slot.0..i = select i1 %cmp4.i, i32 %slot.0.i, i32 -1
  br label %claim.exit

if.end18.i:
  %216 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), align 4
  %cmp.i40 = icmp sgt i32 %216, -1
  br i1 %cmp.i40, label %if.then.i42, label %claim.exit

if.then.i42:
  %217 = atomicrmw add ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 592), i32 1 monotonic, align 4
  br label %claim.exit

claim.exit:
  %retval.0.i16 = phi i32 [ %slot.0..i, %count.exit ], [ -1, %if.end18.i ], [ -1, %if.then.i42 ]
  %cmp.i = icmp sgt i32 %retval.0.i16, -1
  br i1 %cmp.i, label %if.then.i, label %record.exit

if.then.i:
  %218 = load i64, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 64), align 16
  %tobool.i27.not = icmp eq i64 %218, 0
  %219 = inttoptr i64 %218 to ptr
  %cond.i = select i1 %tobool.i27.not, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 600), ptr %219
  %idxprom.i28 = zext nneg i32 %retval.0.i16 to i64
  %arrayidx.i29 = getelementptr { i32, i32, i64, i64, i64, i64, i64, i64, [3 x i32], [3 x i32] }, ptr %cond.i, i64 %idxprom.i28
  br label %do.body.i30

do.body.i30:
  %word.0.i = phi i32 [ 0, %if.then.i ], [ %inc.i32, %do.body.i30 ]
  %idxprom1.i = sext i32 %word.0.i to i64
  %arrayidx2.i31 = getelementptr i64, ptr %frame, i64 %idxprom1.i
  %220 = load volatile i64, ptr %arrayidx2.i31, align 8
  %site.i = getelementptr i8, ptr %arrayidx.i29, i64 8
  %arrayidx4.i = getelementptr i64, ptr %site.i, i64 %idxprom1.i
  store volatile i64 %220, ptr %arrayidx4.i, align 8
  %inc.i32 = add i32 %word.0.i, 1
  %cmp.i33 = icmp slt i32 %inc.i32, 6
  br i1 %cmp.i33, label %do.body.i30, label %write_record.exit, !llvm.loop !6

write_record.exit:
  %221 = load volatile i32, ptr %arrayidx16.i, align 4
  %and.i35 = and i32 %221, 16777215
  %cmp7.i36 = icmp eq i32 %and.i35, 16777215
  %.and.i = select i1 %cmp7.i36, i32 -1, i32 %and.i35
  %kernel12.i = getelementptr i8, ptr %arrayidx.i29, i64 4
  store volatile i32 %.and.i, ptr %kernel12.i, align 4
  %call.i = call i32 @omp_get_team_num() #6
  %block.i = getelementptr i8, ptr %arrayidx.i29, i64 56
  store volatile i32 %call.i, ptr %block.i, align 8
  %call1.i = call i32 @omp_get_thread_num() #6
  %thread.i = getelementptr i8, ptr %arrayidx.i29, i64 68
  store volatile i32 %call1.i, ptr %thread.i, align 4
  fence seq_cst
  store volatile i32 1, ptr %arrayidx.i29, align 8
  fence seq_cst
  br label %record.exit

record.exit:
  %222 = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @__devsan_state, i64 596), align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %222, %record.exit ], [ -1, %is_excused.exit ], [ -1, %lor.lhs.false.i ], [ -1, %if.then3.i ], [ -1, %if.end.i59 ], [ -1, %if.end43.i ], [ -1, %entry ]
  ret i32 %cond
}

define void @__devsan_mark(i64 %kernel) #3 {
entry:
  %arrayidx = getelementptr i8, ptr @__devsan_marks, i64 %kernel
  %0 = load i8, ptr %arrayidx, align 1
  %tobool.not = icmp eq i8 %0, 0
  br i1 %tobool.not, label %if.then, label %if.end

if.then:
  store volatile i8 1, ptr %arrayidx, align 1
  br label %if.end

if.end:
  ret void
}

declare i32 @omp_get_team_num() #4

declare i32 @omp_get_thread_num() #4

attributes #0 = { alwaysinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { cold noinline nounwind }
attributes #3 = { alwaysinline nounwind }
attributes #4 = { nounwind }
attributes #5 = { nounwind }
attributes #6 = { nounwind }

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
