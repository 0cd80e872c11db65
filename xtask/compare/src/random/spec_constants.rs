//! Specialization constants: scalar and nested, padded, in their optimized and `-O0` forms.

use super::module::{Module, Variable, generic};

const SCALAR_GETTER: &str = "_Z37__sycl_getScalar2020SpecConstantValue";
const COMPOSITE_GETTER: &str = "_Z40__sycl_getComposite2020SpecConstantValue";
const PARAMETERS: &str = "ptr addrspace(4), ptr addrspace(4), ptr addrspace(4)";
const SCALARS: [&str; 7] = ["i8", "i16", "i32", "i64", "half", "float", "double"];

/// A type, from which any number of values can be drawn.
enum Shape {
    Scalar(&'static str),
    /// Bytes that the compiler added, and left undefined.
    Padding(usize),
    Array(usize, Box<Shape>),
    Vector(usize, &'static str),
    Struct {
        name: String,
        packed: bool,
        members: Vec<Shape>,
    },
}

impl Shape {
    fn random(module: &mut Module, depth: usize) -> Self {
        match if depth == 0 { 0 } else { module.rng.below(8) } {
            0..=3 => Self::Scalar(module.rng.pick(&SCALARS)),
            4 => Self::Vector(module.rng.pick(&[2, 4]), module.rng.pick(&SCALARS)),
            5 => Self::Array(
                module.rng.between(1, 3),
                Box::new(Self::random(module, depth - 1)),
            ),
            _ => Self::random_struct(module, depth - 1),
        }
    }

    fn random_struct(module: &mut Module, depth: usize) -> Self {
        let mut members = Vec::new();
        for _ in 0..module.rng.between(1, 4) {
            members.push(Self::random(module, depth));
            if module.rng.chance(15) {
                members.push(Self::Padding(module.rng.pick(&[1, 3, 7, 27])));
            }
        }
        let (name, packed) = (
            format!("%{}", module.fresh("struct.S")),
            module.rng.chance(20),
        );
        let types: Vec<_> = members.iter().map(Self::type_name).collect();
        module
            .lines
            .push(format!("{name} = type {}", braces(packed, &types)));
        Self::Struct {
            name,
            packed,
            members,
        }
    }

    fn type_name(&self) -> String {
        match self {
            Self::Scalar(name) => (*name).to_owned(),
            Self::Padding(bytes) => format!("[{bytes} x i8]"),
            Self::Array(count, element) => format!("[{count} x {}]", element.type_name()),
            Self::Vector(count, element) => format!("<{count} x {element}>"),
            Self::Struct { name, .. } => name.clone(),
        }
    }

    /// A constant of this type, with the type in front.
    fn value(&self, module: &mut Module) -> String {
        let mut repeat = |count, element: &Self| {
            (0..count)
                .map(|_| element.value(module))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let value = match self {
            Self::Padding(_) => "undef".to_owned(),
            Self::Array(count, element) => format!("[{}]", repeat(*count, element)),
            Self::Vector(count, element) => format!("<{}>", repeat(*count, &Self::Scalar(element))),
            Self::Scalar(name) if name.starts_with('i') => {
                module.rng.pick(&["0", "1", "42", "-3"]).to_owned()
            }
            Self::Scalar(_) => module.rng.pick(&["0.0", "1.5", "-2.25"]).to_owned(),
            Self::Struct { .. } if module.rng.chance(8) => "zeroinitializer".to_owned(),
            Self::Struct {
                packed, members, ..
            } => braces(
                *packed,
                &members
                    .iter()
                    .map(|member| member.value(module))
                    .collect::<Vec<_>>(),
            ),
        };
        format!("{} {value}", self.type_name())
    }
}

fn braces(packed: bool, members: &[String]) -> String {
    let inner = format!("{{ {} }}", members.join(", "));
    if packed { format!("<{inner}>") } else { inner }
}

/// The two variables that stand for one constant.
struct Constant {
    symbolic_id: String,
    default: String,
}

impl Constant {
    fn new(module: &mut Module, shape: &Shape, value: &str) -> Self {
        let name = module.fresh("spec");
        let wrapper = format!("%\"class.sycl::_V1::specialization_id.{name}\"");
        module
            .lines
            .push(format!("{wrapper} = type {{ {} }}", shape.type_name()));
        let linkage = module
            .rng
            .pick(&["internal", "internal", "linkonce_odr dso_local"]);
        module.variables.push(Variable::new(
            &name,
            linkage,
            format!("constant {wrapper} {{ {value} }}"),
        ));
        Self {
            symbolic_id: module.string(&format!("uid____ZL{name}")),
            default: format!("@{name}"),
        }
    }

    /// The three arguments of a use in `function`. Without optimisation they pass through the stack.
    fn arguments(&self, module: &mut Module, function: usize, unoptimized: bool) -> String {
        let mut id = generic(&self.symbolic_id);
        if unoptimized {
            let slot = module.alloca(function, "ptr addrspace(4), align 8");
            let cast = module.emit(
                function,
                &format!("addrspacecast ptr {slot} to ptr addrspace(4)"),
            );
            module.emit(
                function,
                &format!("store {id}, ptr addrspace(4) {cast}, align 8"),
            );
            let loaded = module.emit(
                function,
                &format!("load ptr addrspace(4), ptr addrspace(4) {cast}, align 8"),
            );
            id = format!("ptr addrspace(4) {loaded}");
        }
        format!("{id}, {}, ptr addrspace(4) %p", generic(&self.default))
    }
}

/// Scalar constants, `bool` among them.
pub fn scalars(module: &mut Module) {
    for _ in 0..module.some() {
        let is_bool = module.rng.chance(20);
        let shape = if is_bool {
            Shape::Scalar("i8")
        } else {
            Shape::random(module, 0)
        };
        let value = if is_bool {
            format!("i8 {}", module.rng.below(2))
        } else {
            shape.value(module)
        };
        let constant = Constant::new(module, &shape, &value);
        let result = if is_bool {
            "i1".to_owned()
        } else {
            shape.type_name()
        };
        read_by_value(
            module,
            &constant,
            &format!("{SCALAR_GETTER}I{result}E"),
            &result,
        );
    }
}

/// Structs, arrays and vectors, returned by value or through `sret`.
pub fn composites(module: &mut Module) {
    for _ in 0..module.rng.between(1, module.size.min(3)) {
        let depth = module.rng.below(3);
        let shape = match module.rng.below(10) {
            0 => Shape::Vector(4, module.rng.pick(&SCALARS)),
            _ => Shape::random_struct(module, depth),
        };
        let (value, result) = (shape.value(module), shape.type_name());
        let constant = Constant::new(module, &shape, &value);
        let getter = module.fresh(COMPOSITE_GETTER);
        if matches!(shape, Shape::Vector(..)) || module.rng.chance(15) {
            read_by_value(module, &constant, &getter, &result);
            continue;
        }
        let sret = format!("ptr addrspace(4) sret({result}) align 8");
        module.declare(
            "spir_func void",
            &getter,
            &format!("({sret}, {PARAMETERS})"),
        );
        for _ in 0..module.rng.between(1, 3) {
            let (function, unoptimized) = (module.any_function(), module.rng.chance(25));
            let arguments = constant.arguments(module, function, unoptimized);
            let slot = module.alloca(function, &format!("{result}, align 8"));
            let target = module.emit(
                function,
                &format!("addrspacecast ptr {slot} to ptr addrspace(4)"),
            );
            module.emit(
                function,
                &format!("call spir_func void @{getter}({sret} {target}, {arguments})"),
            );
        }
    }
}

/// Private arrays whose length is a constant.
pub fn private_allocas(module: &mut Module) {
    const ATTRIBUTES: &str = "nocallback nofree nosync nounwind willreturn memory(read)";
    for _ in 0..module.rng.between(1, 2) {
        let shape = Shape::Scalar(module.rng.pick(&["i16", "i32", "i64"]));
        let constant = Constant::new(module, &shape, &format!("{} 10", shape.type_name()));
        let (suffix, element, zero) = module
            .rng
            .pick(&[("f32", "float", "0.0"), ("i64", "i64", "0")]);
        let intrinsic = format!("llvm.sycl.alloca.p0.p4.p4.p4.{suffix}");
        module.declare(
            "ptr",
            &intrinsic,
            &format!("({PARAMETERS}, {element}, i64 immarg) {ATTRIBUTES}"),
        );
        let (function, alignment) = (module.any_function(), module.rng.pick(&[8, 64]));
        let arguments = constant.arguments(module, function, false);
        let array = module.emit(
            function,
            &format!("call ptr @{intrinsic}({arguments}, {element} {zero}, i64 {alignment})"),
        );
        module.emit(
            function,
            &format!("store {element} {zero}, ptr {array}, align 4"),
        );
    }
}

fn read_by_value(module: &mut Module, constant: &Constant, getter: &str, result: &str) {
    module.declare(
        &format!("spir_func {result}"),
        getter,
        &format!("({PARAMETERS})"),
    );
    for _ in 0..module.rng.between(1, 3) {
        let (function, unoptimized) = (module.any_function(), module.rng.chance(25));
        let arguments = constant.arguments(module, function, unoptimized);
        let value = module.emit(
            function,
            &format!("call spir_func {result} @{getter}({arguments})"),
        );
        module.emit(
            function,
            &format!("store {result} {value}, ptr addrspace(4) %p, align 1"),
        );
    }
}
