//! Translates PTX into C, for `simulated_cudart.c`. It knows what nvcc and the rewriter write for the tests.
//!
//! Every register is 64 bits wide. `heap/simulated_ptx.h` has a macro for each operation.

use std::fmt::Write;

use device_ptx::tokens::{Token, Tokens, integer, type_width};

#[derive(Default)]
struct Translator {
    out: String,
    /// The parameters of the function whose body comes next.
    opening: String,
    depth: usize,
    /// How many scopes have been opened, which tells the rewriter's own labels apart.
    scopes: usize,
    shared_size: u64,
}

pub fn translate(ptx: &str) -> String {
    let mut translator = Translator {
        out: "#include \"simulated_ptx.h\"\n".into(),
        ..Default::default()
    };
    let (mut tokens, mut words) = (Tokens::new(ptx.as_bytes()), Vec::new());
    while let Some(token) = tokens.advance().unwrap() {
        let word = &ptx[tokens.start()..tokens.end()];
        let is_function = words
            .iter()
            .take(3)
            .any(|word| [".entry", ".func"].contains(word));
        match token {
            Token::Word(b".version" | b".target" | b".address_size") => _ = tokens.word(),
            Token::Mark(b'{') if words.is_empty() || is_function => {
                translator.open(&std::mem::take(&mut words))
            }
            Token::Mark(b'}') if words.is_empty() => translator.close(),
            Token::Mark(b':') if words.len() == 1 && words[0].starts_with('$') => {
                translator.label(words.remove(0))
            }
            Token::Mark(b';') if is_function => translator.header(&std::mem::take(&mut words), ";"),
            Token::Mark(b';') => translator.statement(&std::mem::take(&mut words)),
            _ => words.push(word),
        }
    }
    translator.out
}

fn c_name(word: &str) -> String {
    match word.strip_prefix('%') {
        Some(register) => format!("r_{}", register.replace('.', "_")),
        None => word.to_owned(),
    }
}

/// Splits at the commas outside brackets.
fn operands<'w, 'a>(words: &'w [&'a str]) -> Vec<&'w [&'a str]> {
    let mut depth = 0;
    let is_comma = |word: &&str| {
        depth +=
            i32::from(["(", "[", "{"].contains(word)) - i32::from([")", "]", "}"].contains(word));
        depth == 0 && *word == ","
    };
    words
        .split(is_comma)
        .filter(|part| !part.is_empty())
        .collect()
}

fn members<'w, 'a>(operand: &'w [&'a str]) -> Vec<&'w [&'a str]> {
    match operand {
        ["(" | "{", inner @ .., _] => operands(inner),
        _ => vec![operand],
    }
}

fn expression(operand: &[&str]) -> String {
    let part = |word: &&str| match *word {
        "[" | "]" | "generic" => String::new(),
        _ if word.starts_with("0f") => word.replacen("0f", "0x", 1),
        _ if word.starts_with(|first: char| first.is_ascii_digit()) => format!("{word}ull"),
        _ if word
            .starts_with(|first: char| first.is_ascii_alphabetic() || "_$".contains(first)) =>
        {
            format!("(u64){word}")
        }
        _ => c_name(word),
    };
    format!("({})", operand.iter().map(part).collect::<String>())
}

/// The name, the size of an element, and the number of elements if it is stated.
fn declared<'a>(words: &[&'a str]) -> (&'a str, u64, Option<u64>) {
    let at = words
        .iter()
        .position(|word| !word.starts_with('.') && integer(word.as_bytes()).is_none())
        .unwrap();
    let size = words[..at]
        .iter()
        .find_map(|word| type_width(word.as_bytes()))
        .unwrap_or(1) as u64;
    let count = if words.get(at + 1) == Some(&"[") {
        integer(words[at + 2].as_bytes())
    } else {
        Some(1)
    };
    (words[at], size, count)
}

impl Translator {
    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.out, "{text}").unwrap();
    }

    fn header(&mut self, words: &[&str], end: &str) {
        let mut rest = &words[1 + words
            .iter()
            .position(|word| [".entry", ".func"].contains(word))
            .unwrap()..];
        let mut list = |rest: &mut &[&str], array: &str| {
            let length = if rest.first() == Some(&"(") {
                1 + rest.iter().position(|word| *word == ")").unwrap()
            } else {
                0
            };
            let all = rest.split_off(..length).unwrap();
            let each = members(all)
                .into_iter()
                .filter(|one| !one.is_empty())
                .map(declared)
                .enumerate();
            let size = |(at, (name, size, count)): (usize, (&str, u64, Option<u64>))| {
                writeln!(self.opening, "char *{name} = {array}[{at}];").unwrap();
                format!("{}, ", size * count.unwrap())
            };
            each.map(size).collect::<String>()
        };
        list(&mut rest, "out");
        let name = rest.split_off_first().unwrap();
        let sizes = list(&mut rest, "in");
        if words.contains(&".entry") && end != ";" {
            self.line(format_args!("KERNEL({name}, {sizes}0)"));
        }
        self.line(format_args!(
            "static void {name}(void **in, void **out){end}"
        ));
        if end == ";" {
            self.opening.clear();
        }
    }

    fn open(&mut self, header: &[&str]) {
        if !header.is_empty() {
            self.header(header, "");
        }
        (self.depth, self.scopes) = (self.depth + 1, self.scopes + 1);
        let opening = std::mem::take(&mut self.opening);
        self.line(format_args!("{{ {opening}"));
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn label_name(&self, name: &str) -> String {
        if name == "$ds_passed" {
            format!("{name}{}", self.scopes)
        } else {
            name.to_owned()
        }
    }

    fn label(&mut self, name: &str) {
        self.line(format_args!("{}:;", self.label_name(name)));
    }

    fn statement(&mut self, words: &[&str]) {
        match *words {
            [] | [".pragma", ..] => {}
            _ if words.contains(&".callprototype") => {}
            [".reg", _, ref names @ ..] => {
                for name in operands(names) {
                    match *name {
                        [stem, "<", count, ">"] => {
                            (0..count.parse().unwrap()).for_each(|at: u32| {
                                self.line(format_args!("u64 {}{at};", c_name(stem)))
                            })
                        }
                        _ => self.line(format_args!("u64 {};", c_name(name[0]))),
                    }
                }
            }
            [first, ..] if first.starts_with('.') => self.variable(words),
            ["@", "!", guard, ref rest @ ..] => self.guarded(format!("!{}", c_name(guard)), rest),
            ["@", guard, ref rest @ ..] => self.guarded(c_name(guard), rest),
            _ => self.guarded("1".into(), words),
        }
    }

    fn variable(&mut self, words: &[&str]) {
        let (name, size, count) = declared(words);
        if words.contains(&".shared") {
            let start = if count.is_some() {
                self.shared_size
            } else {
                1 << 16
            };
            self.shared_size += (size * count.unwrap_or(0)).next_multiple_of(32);
            return self.line(format_args!("enum {{ {name} = 1024 + {start} }};"));
        }
        let values = words
            .iter()
            .position(|word| *word == "=")
            .map(|at| members(&words[at + 1..]));
        let values = values.map(|all| {
            format!(
                " = {{{}}}",
                Vec::from_iter(all.into_iter().map(expression)).join(", ")
            )
        });
        let storage = if self.depth == 0 && name != "__devsan_state" {
            "static"
        } else {
            ""
        };
        self.line(format_args!(
            "{storage} _Alignas(32) u{} {name}[{}]{};",
            8 * size,
            count.unwrap(),
            values.unwrap_or_default()
        ));
    }

    fn guarded(&mut self, guard: String, words: &[&str]) {
        let code = self.instruction(&Vec::from_iter(words[0].split('.')), &operands(&words[1..]));
        self.line(format_args!("if ({guard}) {{ {code}; }}"));
    }

    fn instruction(&self, opcode: &[&str], all: &[&[&str]]) -> String {
        let types = Vec::from_iter(
            opcode
                .iter()
                .filter(|name| **name == "pred" || type_width(name.as_bytes()).is_some()),
        );
        let (first, last) = (
            types.first().map_or("", |name| name),
            types.last().map_or("", |name| name),
        );
        let size = type_width(first.as_bytes()).unwrap_or(0);
        let is_shared = u8::from(opcode.contains(&"shared"));
        let each = |list: &[&str], write: &dyn Fn(usize, String) -> String| {
            Vec::from_iter(
                members(list)
                    .into_iter()
                    .enumerate()
                    .map(|(at, one)| write(at, expression(one))),
            )
            .join("; ")
        };
        let operand = |at: usize| expression(all[at]);
        match opcode {
            ["bra", ..] => format!("goto {}", self.label_name(all[0][0])),
            ["ret", ..] => "return".into(),
            ["call", ..] => call(all),
            ["membar" | "fence", ..] => String::new(),
            ["ld", ..] => {
                let loads = each(all[0], &|at, to| {
                    format!("{to} = LOAD({first}, at + {})", at * size)
                });
                format!("u64 at = FLAT({is_shared}, {}); {loads}", operand(1))
            }
            ["st", ..] => each(all[1], &|at, from| {
                format!(
                    "STORE({first}, FLAT({is_shared}, {}) + {}, {from})",
                    operand(0),
                    at * size
                )
            }),
            ["mov", "b64"] if all[0][0] == "{" => each(all[0], &|at, to| {
                format!("{to} = (u32)({} >> {})", operand(1), 32 * at)
            }),
            ["mov", "b64"] if all[1][0] == "{" => format!(
                "u64 whole = 0; {}; {} = whole",
                each(all[1], &|at, from| format!(
                    "whole |= (u64)(u32){from} << {}",
                    32 * at
                )),
                operand(0)
            ),
            ["cvta", "to", ..] => {
                format!("{} = {} - FLAT({is_shared}, 0ull)", operand(0), operand(1))
            }
            ["cvta", ..] => format!("{} = {} + FLAT({is_shared}, 0ull)", operand(0), operand(1)),
            ["cvt", ..] => format!("{} = ({first})({last}){}", operand(0), operand(1)),
            ["setp", relation, rest @ ..] => {
                let truth = format!("setp_{relation}({first}, {}, {})", operand(1), operand(2));
                let joined = if all.len() == 4 {
                    format!("{}_(pred, {truth}, {})", rest[0], operand(3))
                } else {
                    truth
                };
                format!("{} = {joined}", operand(0))
            }
            _ if types.is_empty() && opcode[0] != "isspacep" => format!("{}_()", opcode[0]),
            _ => {
                let form = opcode
                    .iter()
                    .find(|name| ["wide", "hi", "cas", "shared", "local", "l", "r"].contains(name));
                let inputs: String = (1..all.len())
                    .map(|at| format!(", {}", operand(at)))
                    .collect();
                let name = if first == "f32" && !["mov", "selp"].contains(&opcode[0]) {
                    "float"
                } else {
                    form.unwrap_or(&"")
                };
                format!("{} = {}_{name}({first}{inputs})", operand(0), opcode[0])
            }
        }
    }
}

fn call(all: &[&[&str]]) -> String {
    let (results, rest) = if all[0][0] == "(" {
        (members(all[0]), &all[1..])
    } else {
        (Vec::new(), all)
    };
    let place = |one: &[&str]| {
        if one[0].starts_with('%') {
            format!("&{}, ", c_name(one[0]))
        } else {
            format!("{}, ", one[0])
        }
    };
    let [inputs, outputs] = [
        rest.get(1).map(|list| members(list)).unwrap_or_default(),
        results,
    ]
    .map(|list| list.into_iter().map(place).collect::<String>());
    format!(
        "((void (*)(void **, void **)){})((void *[]){{{inputs}0}}, (void *[]){{{outputs}0}})",
        c_name(rest[0][0])
    )
}
