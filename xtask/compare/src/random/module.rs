//! The module under construction, and its text.

use std::collections::BTreeSet;

use testkit::Rng;

const DATA_LAYOUT: &str = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1";

/// What a defined function is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A `spir_kernel`.
    Kernel,
    /// An ordinary device function.
    Helper,
    /// A `SYCL_EXTERNAL` function.
    External,
    /// Reached only in the way that its own feature arranges, such as through a vtable.
    Apart,
}

/// A function type. Every one has a generic pointer `%p` as its first parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The return type.
    pub result: &'static str,
    /// Whether an `i32` follows the pointer.
    pub takes_int: bool,
}

impl Signature {
    /// The types in use. Kernels have the first.
    pub const ALL: [Self; 3] = [
        Self {
            result: "void",
            takes_int: true,
        },
        Self {
            result: "i32",
            takes_int: true,
        },
        Self {
            result: "void",
            takes_int: false,
        },
    ];

    /// The instruction that calls `callee`, less the name of its result.
    pub fn call(self, convention: &str, callee: &str) -> String {
        let int = if self.takes_int { ", i32 7" } else { "" };
        format!(
            "call {convention} {} {callee}(ptr addrspace(4) %p{int})",
            self.result
        )
    }
}

/// A function definition.
pub struct Function {
    pub name: String,
    pub role: Role,
    pub signature: Signature,
    /// The translation unit that it came from.
    pub unit: usize,
    /// Linkage and visibility.
    pub linkage: &'static str,
    pub comdat: Option<String>,
    pub attributes: Vec<String>,
    /// The attributes of each of the two parameters.
    pub parameter_attributes: [&'static str; 2],
    /// Metadata, as `!kind !node`.
    pub attachments: Vec<String>,
    /// The instructions that open the entry block.
    pub allocas: Vec<String>,
    /// The instructions after those; the last is the `ret`.
    pub body: Vec<String>,
}

impl Function {
    /// A function that only returns.
    pub fn new(name: String, role: Role, signature: Signature, unit: usize) -> Self {
        let ret = if signature.result == "void" {
            "ret void"
        } else {
            "ret i32 0"
        };
        Self {
            name,
            role,
            signature,
            unit,
            linkage: "dso_local",
            comdat: None,
            attributes: Vec::new(),
            parameter_attributes: ["", ""],
            attachments: Vec::new(),
            allocas: Vec::new(),
            body: vec![ret.to_owned()],
        }
    }

    /// The calling convention.
    pub fn convention(&self) -> &'static str {
        if self.role == Role::Kernel {
            "spir_kernel"
        } else {
            "spir_func"
        }
    }

    fn text(&self) -> String {
        let [pointer, int] = self.parameter_attributes;
        let second = if self.signature.takes_int {
            format!(", i32 {int} %n")
        } else {
            String::new()
        };
        let comdat = self
            .comdat
            .as_ref()
            .map(|name| format!("comdat(${name})"))
            .unwrap_or_default();
        format!(
            "define {} {} {} @{}(ptr addrspace(4) {pointer} %p{second}) {} {comdat} {} {{\nentry:\n  {}\n}}",
            self.linkage,
            self.convention(),
            self.signature.result,
            self.name,
            self.attributes.join(" "),
            self.attachments.join(" "),
            [self.allocas.as_slice(), &self.body].concat().join("\n  "),
        )
    }
}

/// A variable in the global address space.
#[derive(Default)]
pub struct Variable {
    pub name: String,
    pub linkage: &'static str,
    /// `global` or `constant`, the type, the initializer, and any section or alignment.
    pub definition: String,
    pub comdat: Option<String>,
    /// Metadata, as `!kind !node`.
    pub attachments: Vec<String>,
    pub attributes: Vec<String>,
    /// Whether it is a device global.
    pub is_device_global: bool,
}

impl Variable {
    /// A variable with no attributes or metadata.
    pub fn new(name: &str, linkage: &'static str, definition: String) -> Self {
        Self {
            name: name.to_owned(),
            linkage,
            definition,
            ..Self::default()
        }
    }

    fn text(&self) -> String {
        let head = format!(
            "@{} = {} addrspace(1) {}",
            self.name, self.linkage, self.definition
        );
        let comdat = self.comdat.iter().map(|name| format!("comdat(${name})"));
        let parts: Vec<_> = std::iter::once(head)
            .chain(comdat)
            .chain(self.attachments.clone())
            .collect();
        format!("{} {}", parts.join(", "), self.attributes.join(" "))
    }
}

/// Everything that the feature generators add to.
pub struct Module {
    pub rng: Rng,
    /// Roughly how many there are of each kind of thing.
    pub size: usize,
    /// How many translation units were linked.
    pub units: usize,
    pub triple: &'static str,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// Type definitions, aliases and the like, in order.
    pub lines: Vec<String>,
    declarations: Vec<(String, String)>,
    named_metadata: Vec<String>,
    nodes: Vec<String>,
    names: usize,
}

impl Module {
    /// An empty module.
    pub fn new(rng: Rng, size: usize) -> Self {
        Self {
            rng,
            size,
            units: 1,
            triple: "spir64-unknown-unknown",
            functions: Vec::new(),
            variables: Vec::new(),
            lines: Vec::new(),
            declarations: Vec::new(),
            named_metadata: Vec::new(),
            nodes: Vec::new(),
            names: 0,
        }
    }

    /// A name that is new in the module. Its sort order does not follow its place.
    pub fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!(
            "{stem}{}_{}",
            self.rng.pick(&["", "A", "z", "9", "10"]),
            self.names
        )
    }

    /// How many of some optional thing to make.
    pub fn some(&mut self) -> usize {
        self.rng.between(1, self.size)
    }

    /// Adds a metadata node, and returns its `!number`.
    pub fn node(&mut self, text: impl Into<String>) -> String {
        self.nodes.push(text.into());
        format!("!{}", self.nodes.len() - 1)
    }

    /// Gives the node that [`Self::node`] called `number` its contents, to close a cycle.
    pub fn replace_node(&mut self, number: &str, text: String) {
        self.nodes[number[1..].parse::<usize>().expect("a node's number")] = text;
    }

    /// Adds named metadata with the given node contents.
    pub fn named(&mut self, name: &str, nodes: impl IntoIterator<Item = String>) {
        let numbers: Vec<_> = nodes.into_iter().map(|text| self.node(text)).collect();
        self.named_numbers(name, &numbers);
    }

    /// Adds named metadata over existing nodes.
    pub fn named_numbers(&mut self, name: &str, numbers: &[String]) {
        self.named_metadata
            .push(format!("!{name} = {}", tuple(numbers)));
    }

    /// Adds `declare <before> @<name><after>`, unless the name is declared already.
    pub fn declare(&mut self, before: &str, name: &str, after: &str) {
        if !self.declarations.iter().any(|(known, _)| known == name) {
            self.declarations
                .push((name.to_owned(), format!("declare {before} @{name}{after}")));
        }
    }

    /// Appends an instruction to a function, and returns the name of its result, if it has one.
    pub fn emit(&mut self, function: usize, instruction: &str) -> String {
        let has_result = !instruction.starts_with("store ") && !instruction.contains(" void ");
        let result = format!("%{}", self.fresh("v"));
        let line = if has_result {
            format!("{result} = {instruction}")
        } else {
            instruction.to_owned()
        };
        let body = &mut self.functions[function].body;
        body.insert(body.len() - 1, line);
        result
    }

    /// Adds a stack slot to a function, and returns its name.
    pub fn alloca(&mut self, function: usize, type_and_alignment: &str) -> String {
        let slot = format!("%{}", self.fresh("slot"));
        self.functions[function]
            .allocas
            .push(format!("{slot} = alloca {type_and_alignment}"));
        slot
    }

    /// Makes one function call another.
    pub fn call(&mut self, caller: usize, callee: usize) {
        let callee = &self.functions[callee];
        let call = callee
            .signature
            .call(callee.convention(), &format!("@{}", callee.name));
        self.emit(caller, &call);
    }

    /// The index of some function.
    pub fn any_function(&mut self) -> usize {
        self.rng.below(self.functions.len())
    }

    /// The indices of the functions that have one of `roles`.
    pub fn with_role(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.functions.len())
            .filter(|&index| roles.contains(&self.functions[index].role))
            .collect()
    }

    /// Adds a string constant, and returns its `@name`.
    pub fn string(&mut self, text: &str) -> String {
        let name = self.fresh("str");
        let definition = format!(
            "constant [{} x i8] c\"{text}\\00\", align 1",
            text.len() + 1
        );
        self.variables
            .push(Variable::new(&name, "private unnamed_addr", definition));
        format!("@{name}")
    }

    /// The module as IR text, with its functions and variables in random order.
    pub fn into_text(mut self) -> String {
        let function_comdats = self
            .functions
            .iter()
            .filter_map(|function| function.comdat.as_ref());
        let variable_comdats = self
            .variables
            .iter()
            .filter_map(|variable| variable.comdat.as_ref());
        let comdats: BTreeSet<_> = function_comdats.chain(variable_comdats).collect();
        let mut variables: Vec<_> = self.variables.iter().map(Variable::text).collect();
        let mut functions: Vec<_> = self.functions.iter().map(Function::text).collect();
        functions.extend(self.declarations.into_iter().map(|(_, line)| line));
        self.rng.shuffle(&mut variables);
        self.rng.shuffle(&mut functions);

        let mut lines = vec![
            "source_filename = \"llvm-link\"".to_owned(),
            format!("target datalayout = \"{DATA_LAYOUT}\""),
            format!("target triple = \"{}\"", self.triple),
        ];
        lines.extend(comdats.iter().map(|name| format!("${name} = comdat any")));
        lines.extend([self.lines, variables, functions, self.named_metadata].concat());
        lines.extend(
            self.nodes
                .iter()
                .enumerate()
                .map(|(number, text)| format!("!{number} = {text}")),
        );
        lines.join("\n") + "\n"
    }
}

/// A metadata tuple.
pub fn tuple(operands: &[String]) -> String {
    format!("!{{{}}}", operands.join(", "))
}

/// A string attribute.
pub fn attribute(key: &str, value: impl std::fmt::Display) -> String {
    format!("\"{key}\"=\"{value}\"")
}

/// The address of the variable `@name` as a typed generic pointer.
pub fn generic(variable: &str) -> String {
    format!("ptr addrspace(4) addrspacecast (ptr addrspace(1) {variable} to ptr addrspace(4))")
}
