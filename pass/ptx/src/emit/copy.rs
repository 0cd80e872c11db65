//! Writes the body of one checked copy.

use runtime_abi::sanitizer::Root as Argument;

use super::bounds::Bounds;
use super::guard::Skips;
use super::text::{Edits, put};
use super::{calls, deferred, immediate};
use crate::find::access::Width;
use crate::plan::function::Plan;
use crate::plan::program::Program;
use crate::tables::catalog::Keys;
use crate::tables::support::member;

/// The table of a function's accesses, which all its copies share.
pub struct Members {
    pub name: String,
    pub words: Vec<u64>,
    /// For each group, the position of its first member, and its kind of check if that is deferred.
    places: Vec<(usize, Option<deferred::Kind>)>,
}

impl Members {
    /// Groups with one kind of check follow each other.
    pub fn of<'a>(
        plan: &Plan<'_, 'a>,
        name: String,
        granted: &[Argument],
        keys: &mut Keys<'_, 'a>,
    ) -> Self {
        let mut places = Vec::from_iter(
            deferred::kinds(plan, granted)
                .into_iter()
                .map(|kind| (0, kind)),
        );
        let mut order = Vec::from_iter(0..places.len());
        order.sort_by_key(|&at| places[at].1);
        let mut words = Vec::new();
        for at in order {
            let (group, (first, kind)) = (&plan.groups[at], &mut places[at]);
            *first = words.len() / 2;
            for (index, (access, distance)) in group.members.iter().enumerate() {
                let width = if let Width::Fixed(width) = access.width {
                    width
                } else {
                    0
                };
                let distance = distance - deferred::noted(group, *kind);
                words.extend(member(
                    keys.site(&plan.code, access),
                    distance,
                    width,
                    index + 1 == group.members.len(),
                ));
            }
        }
        Self {
            name,
            words,
            places,
        }
    }
}

pub struct Copy<'p, 'm, 'a> {
    pub program: &'p Program<'m, 'a>,
    pub plan: &'p Plan<'m, 'a>,
    pub members: &'p Members,
    /// The roots of a twin.
    pub granted: &'p [Argument],
    /// For each group, whether it goes without its check. The list may be cut short.
    pub is_left_out: &'p [bool],
    /// What is added to its labels, which debug information knows by name.
    pub suffix: &'p str,
}

impl<'a> Copy<'_, '_, 'a> {
    pub fn write(&self, out: &mut String, keys: &mut Keys<'_, 'a>) {
        let (plan, code) = (self.plan, &self.plan.code);
        let groups = Vec::from_iter(
            plan.groups
                .iter()
                .enumerate()
                .filter(|(at, _)| self.is_left_out.get(*at) != Some(&true)),
        );
        let needs = self
            .program
            .needs(plan, groups.iter().map(|&(_, group)| group));
        let bounds = Bounds::new(plan, &needs);
        let (mut edits, mut skips, mut starts, mut opening) = (
            Edits::default(),
            Skips::default(),
            Vec::new(),
            String::new(),
        );
        put!(
            opening,
            ".reg .b64 %ds_launch, %ds_address, %ds_offset, %ds_left, %ds_wide;\n.reg .b32 %ds_word, %ds_width;"
        );
        put!(
            opening,
            ".reg .pred %ds_bad, %ds_go;\nld.param.u64 %ds_launch, [__devsan_launch];\nmov.u32 %ds_width, 0;"
        );
        bounds.open(&mut opening, self.granted, keys);
        bounds.follow(&mut edits);
        super::products::join(code, groups.iter().map(|&(_, group)| group), &mut edits);

        for (number, group) in groups {
            let ((first, kind), skip, mut check) = (
                self.members.places[number],
                format!("%ds_skip{number}"),
                String::new(),
            );
            put!(opening, ".reg .pred {skip};");
            match kind {
                Some(kind) => deferred::check(&mut check, code, group, kind, &bounds, &skip, first),
                None => immediate::check(
                    &mut check,
                    code,
                    group,
                    &bounds.of(group.base),
                    &skip,
                    (&self.members.name, first),
                ),
            }
            if kind.is_some_and(|kind| {
                deferred::redirect(&mut check, &mut edits, code, group, kind, &skip)
            }) {
                put!(
                    opening,
                    ".reg .b{0} {skip}_to{0};",
                    8 * code.size(group.base)
                );
            } else {
                skips.add(group, &skip);
            }
            starts.extend(kind.map(|kind| (first, kind)));
            edits.insert(
                code.body.instructions[group.first().instruction].span.start,
                check,
            );
        }
        skips.apply(code, &mut edits);
        calls::redirect(self.program, plan, &bounds, &mut edits, &mut opening);
        code.body
            .labels
            .iter()
            .for_each(|&end| edits.insert(end, self.suffix.to_owned()));
        starts.sort_unstable();
        starts.dedup_by_key(|(_, kind)| *kind);
        if !starts.is_empty() {
            deferred::open(&mut opening);
            deferred::intercept(&mut edits, code);
        }

        let text = code.module.text;
        out.extend(["{", &text[code.body.span.start..code.body.start], &opening]);
        edits.apply(text, code.body.start..code.body.span.end, out);
        if !starts.is_empty() {
            deferred::close(out, &bounds, &self.members.name, &starts);
        }
        out.push_str("\n}\n");
    }
}
