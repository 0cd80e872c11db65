; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %dpl -split=auto -spec-const=native -S -o n.table %s
; RUN: FileCheck %s --check-prefix=NATIVE --implicit-check-not=__sycl_get --implicit-check-not=@name < n_0.ll
; RUN: %dpl -split=auto -spec-const=emulation -generate-device-image-default-spec-consts -properties -S -o e.table %s
; RUN: FileCheck %s --check-prefix=EMULATION < e_0.ll
; RUN: cat e_1.ll e_1.prop | FileCheck %s --check-prefix=DEFAULT
target datalayout = "e-i64:64"
target triple = "spir64-unknown-unknown"

%Padded = type { i8, [3 x i8], i32, i16 }
%Union = type { i32 }
@name_flag = private constant [5 x i8] c"flag\00"
@name_padded = private constant [7 x i8] c"padded\00"
@name_union = private constant [6 x i8] c"union\00"
@flag = internal constant { i8 } { i8 1 }
@padded = internal constant { %Padded } { %Padded { i8 2, [3 x i8] undef, i32 3, i16 4 } }
; A union's default has the type of the member that was set, and may be shorter than the union.
@union = internal constant { { i16 } } { { i16 } { i16 258 } }

declare spir_func i1 @_Z37__sycl_getScalar2020SpecConstantValueIb(ptr, ptr, ptr)
declare spir_func void @_Z40__sycl_getComposite2020SpecConstantValueI1P(ptr sret(%Padded), ptr, ptr, ptr)
declare spir_func void @_Z40__sycl_getComposite2020SpecConstantValueI1U(ptr sret(%Union), ptr, ptr, ptr)

define spir_kernel void @k(ptr %out, ptr %buffer) {
  ; Unoptimised code passes the name through the stack.
  %slot = alloca ptr
  store ptr @name_flag, ptr %slot
  %name = load ptr, ptr %slot
  %f = call spir_func i1 @_Z37__sycl_getScalar2020SpecConstantValueIb(ptr %name, ptr @flag, ptr %buffer)
  store i1 %f, ptr %out
  call spir_func void @_Z40__sycl_getComposite2020SpecConstantValueI1P(ptr sret(%Padded) %out, ptr @name_padded, ptr @padded, ptr %buffer)
  call spir_func void @_Z40__sycl_getComposite2020SpecConstantValueI1U(ptr sret(%Union) %out, ptr @name_union, ptr @union, ptr %buffer)
  ret void
}

; NATIVE:      call spir_func i8 @_Z20__spirv_SpecConstantia(i32 0, i8 1)
; NATIVE-NEXT: trunc i8 %{{.*}} to i1
; NATIVE:      call spir_func i8 @_Z20__spirv_SpecConstantia(i32 1, i8 2)
; NATIVE-NEXT: call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 3)
; NATIVE-NEXT: call spir_func i16 @_Z20__spirv_SpecConstantis(i32 4, i16 4)
; NATIVE-NEXT: call spir_func %Padded @_Z29__spirv_SpecConstantCompositeaA3_ais_RPadded(i8 %{{.*}}, [3 x i8] undef,
; NATIVE-NEXT: store %Padded %{{.*}}, ptr %out, align 4
; NATIVE-NEXT: call spir_func i32 @_Z20__spirv_SpecConstantii(i32 5, i32 258)
; NATIVE:      !{!"flag", i32 0, i32 0, i32 1}
; NATIVE-NEXT: !{!"padded", i32 1, i32 0, i32 1, i32 3, i32 4, i32 4, i32 4, i32 8, i32 2, i32 -1, i32 10, i32 2}

; EMULATION:      getelementptr i8, ptr %buffer, i32 0
; EMULATION:      getelementptr i8, ptr %buffer, i32 4
; EMULATION:      getelementptr i8, ptr %buffer, i32 16
; EMULATION:      !{!"flag", i32 0, i32 0, i32 1, i32 -1, i32 1, i32 3}
; EMULATION-NEXT: !{!"padded", i32 1, i32 0, i32 12}
; EMULATION-NEXT: !{!"union", i32 2, i32 0, i32 4}

; DEFAULT: trunc i8 1 to i1
; DEFAULT: store %Padded { i8 2, [3 x i8] undef, i32 3, i16 4 }, ptr %out
; DEFAULT: store { i16 } { i16 258 }, ptr %out
; DEFAULT: !sycl.specialization-constants-default-values-module = !{}
; DEFAULT-NOT: specialization constants
; DEFAULT: specConstsReplacedWithDefault=1|1
