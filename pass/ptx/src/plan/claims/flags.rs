//! Finds the integers that only hold zero or one. As truths, they keep what was known where they were set.

use crate::flow::values::{Definition, Value};
use crate::trace::code::Code;

/// The values that `value` is one of, if it is nothing but that.
fn sources(code: &Code<'_, '_>, value: Value) -> Option<Vec<Value>> {
    let position = match &code.values.all[value] {
        Definition::Merge { arms, .. } => return Some(arms.iter().map(|&(_, arm)| arm).collect()),
        Definition::Result { instruction, .. } => *instruction,
        _ => return None,
    };
    let instruction = Some(&code.body.instructions[position])
        .filter(|at| at.results().len() == 1 && at.integer_size().is_some())?;
    let [a, b] = [1, 2].map(|index| code.operand(position, index));
    match instruction.name {
        "mov" | "cvt" => Some(vec![a]),
        "and" if code.number(b).is_some_and(|mask| mask & 1 == 1) => Some(vec![a]),
        "selp" => Some(vec![a, b]),
        _ => None,
    }
}

/// Compilers keep a `bool` in 16 bits. A counter that starts at zero has more, and stays a number.
pub fn find(code: &Code<'_, '_>) -> Vec<bool> {
    let count = code.values.all.len();
    let (mut is_flag, mut users, mut others) =
        (vec![true; count], vec![Vec::new(); count], Vec::new());
    for value in 0..count {
        match (sources(code, value), &code.values.all[value]) {
            (Some(sources), _) if code.size(value) == 2 => sources
                .into_iter()
                .for_each(|source| users[source].push(value)),
            (_, Definition::Undefined) => {}
            _ if matches!(code.values.number(value), Some(0 | 1)) => {}
            _ => others.push(value),
        }
    }
    while let Some(value) = others.pop() {
        if std::mem::take(&mut is_flag[value]) {
            others.extend(&users[value]);
        }
    }
    (0..count)
        .map(|value| is_flag[value] && code.values.register(value).is_some())
        .collect()
}
