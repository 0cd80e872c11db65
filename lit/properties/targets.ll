; Each table lists only the images that its target can run.
; RUN: rm -rf %t && mkdir -p %t/images && cd %t
; RUN: %dpl -split=kernel -properties -out-dir images -o intel_gpu_pvc,t.pvc -o intel_gpu_dg1,t.dg1 -o future,t.any %s
; RUN: cat t.pvc t.dg1 t.any images/t_intel_gpu_pvc_1.prop | FileCheck %s
; RUN: not ls images/t_intel_gpu_pvc_0.prop

; CHECK:      [Code|Properties]
; CHECK-NEXT: images/t_1.bc|images/t_intel_gpu_pvc_1.prop
; CHECK-NEXT: [Code|Properties]
; CHECK-NEXT: images/t_0.bc|images/t_intel_gpu_dg1_0.prop
; CHECK-NEXT: [Code|Properties]
; CHECK-NEXT: images/t_0.bc|images/t_future_0.prop
; CHECK-NEXT: images/t_1.bc|images/t_future_1.prop
; CHECK:      compile_target=2|
target triple = "spir64-unknown-unknown"
define spir_kernel void @narrow() !intel_reqd_sub_group_size !{i32 8} { ret void }
define spir_kernel void @doubles() !sycl_used_aspects !{!{!"fp64", i32 6}} { ret void }
