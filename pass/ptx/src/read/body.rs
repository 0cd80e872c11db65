//! Reads the body of a function.

use rustc_hash::FxHashMap;

use super::declaration::Cursor;
use super::operand;
use super::scopes::{DEPTH_LIMIT, Meaning, Scopes};
use super::syntax::{Atom, Body, Instruction, Place, Prototype, Space, Variable};
use super::tokens::{Result, Token};

/// What a label stands for.
enum Label<'a> {
    Code(usize),
    /// Each label of a table for `brx.idx`, with its end in the text.
    Table(Vec<(&'a str, usize)>),
    Prototype(Prototype<'a>),
    Other,
}

struct Reader<'a, 'm> {
    cursor: &'m mut Cursor<'a>,
    variables: &'m mut Vec<Variable<'a>>,
    /// The module's own, by name.
    outer: &'m FxHashMap<&'a str, usize>,
    scopes: Scopes<'a>,
    labels: FxHashMap<(usize, &'a str), Label<'a>>,
    /// The scope of each instruction.
    homes: Vec<usize>,
    place: Place<'a>,
    /// The latest `.loc` for each file, line and column, which is what `inlined_at` means by them.
    latest: FxHashMap<(u64, u32, u32), Place<'a>>,
    body: Body<'a>,
}

/// Reads from after the opening brace to after the closing one.
pub fn read<'a>(
    cursor: &mut Cursor<'a>,
    prototype: &Prototype<'a>,
    variables: &mut Vec<Variable<'a>>,
    outer: &FxHashMap<&'a str, usize>,
) -> Result<Body<'a>> {
    let (start, mut scopes) = (cursor.tokens.end(), Scopes::new());
    for (position, parameter) in prototype.parameters.iter().enumerate() {
        scopes.declare(parameter.name, Meaning::Atom(Atom::Parameter(position)));
    }
    let mut reader = Reader {
        cursor,
        variables,
        outer,
        scopes,
        labels: FxHashMap::default(),
        homes: Vec::new(),
        place: Place::default(),
        latest: FxHashMap::default(),
        body: Body::default(),
    };
    while reader.statement()? {}
    reader.follow_labels()?;
    Ok(Body {
        span: start..reader.cursor.tokens.start(),
        registers: reader.scopes.registers,
        ..reader.body
    })
}

impl<'a> Reader<'a, '_> {
    /// Gives `false` at the end.
    fn statement(&mut self) -> Result<bool> {
        let token = self.cursor.tokens.expect()?;
        let (start, word) = (self.cursor.tokens.start(), self.cursor.last());
        if self.body.start == 0 && !word.starts_with('.') {
            self.body.start = start;
        }
        match token {
            Token::Mark(b';') => {}
            Token::Mark(b'}') => return Ok(self.scopes.leave()),
            Token::Mark(b'{') if self.scopes.enter() => {}
            Token::Mark(b'{') => {
                return Err((self.cursor.tokens)
                    .error(&format!("over {DEPTH_LIMIT} scopes lie in one another")));
            }
            Token::Mark(b'@') => {
                let is_negated = self.cursor.tokens.take(b'!')?;
                let guard = match self.scopes.resolve(self.cursor.word()?) {
                    Some(Atom::Register(register)) if is_negated => Atom::Negated(register),
                    Some(register @ Atom::Register(_)) => register,
                    _ => return Err(self.cursor.tokens.error("a guard is no declared predicate")),
                };
                self.cursor.word()?;
                self.instruction(start, Some(guard))?;
            }
            Token::Word([b'.', ..]) => self.directive(word)?,
            Token::Word(_) if self.is_at_label()? => self.label(word)?,
            Token::Word(_) => self.instruction(start, None)?,
            _ => return Err(self.cursor.tokens.error("expected a statement")),
        }
        Ok(true)
    }

    fn is_at_label(&self) -> Result<bool> {
        let mut ahead = self.cursor.tokens.clone();
        Ok(ahead.take(b':')? && !ahead.take(b':')?)
    }

    fn label(&mut self, name: &'a str) -> Result<()> {
        let end = self.cursor.tokens.end();
        self.cursor.require(b':')?;
        let label = match self.cursor.tokens.peek()? {
            Some(Token::Word(b".callprototype")) => {
                self.cursor.word()?;
                let prototype = self.cursor.prototype()?.1;
                self.cursor.skip_statement()?;
                Label::Prototype(prototype)
            }
            Some(Token::Word(b".branchtargets")) => {
                self.cursor.word()?;
                let mut targets = Vec::new();
                while targets.is_empty() || self.cursor.tokens.take(b',')? {
                    targets.push((self.cursor.word()?, self.cursor.tokens.end()));
                }
                self.cursor.require(b';')?;
                self.body.labels.extend(targets.iter().map(|&(_, end)| end));
                Label::Table(targets)
            }
            Some(Token::Word(b".calltargets")) => Label::Other,
            _ => {
                self.body.labels.push(end);
                Label::Code(self.body.instructions.len())
            }
        };
        self.labels.insert((self.scopes.current(), name), label);
        Ok(())
    }

    fn directive(&mut self, name: &'a str) -> Result<()> {
        match (name, Space::named(&name[1..])) {
            (".loc", _) => self.location()?,
            (".extern" | ".visible" | ".weak", _) => {}
            (".reg", _) => {
                for declared in self.cursor.declaration(Space::Generic, |_| {})? {
                    let size = declared.variable.size.unwrap_or(0) as usize;
                    let meaning = match declared.count {
                        _ if declared.is_vector => Meaning::Atom(Atom::Unknown),
                        Some(count) => Meaning::Registers(size, count),
                        None => Meaning::Register(size),
                    };
                    self.scopes.declare(declared.variable.name, meaning);
                }
            }
            (_, Some(space)) => {
                for declared in self.cursor.declaration(space, |_| {})? {
                    // Code elsewhere in the function could not name one of an inner scope.
                    let is_in_reach = space == Space::Param || self.body.start == 0;
                    let atom = if is_in_reach {
                        Atom::Variable(self.variables.len())
                    } else {
                        Atom::Unknown
                    };
                    self.scopes
                        .declare(declared.variable.name, Meaning::Atom(atom));
                    self.variables.push(Variable {
                        is_inner: true,
                        ..declared.variable
                    });
                }
            }
            _ => self.cursor.skip_statement()?,
        }
        Ok(())
    }

    /// Reads what follows `.loc`, which has no semicolon.
    fn location(&mut self) -> Result<()> {
        let cursor = &mut *self.cursor;
        let read = |cursor: &mut Cursor<'a>| -> Result<Place<'a>> {
            Ok(Place {
                file: cursor.number()?,
                line: cursor.number()? as u32,
                column: cursor.number()? as u32,
                ..Place::default()
            })
        };
        let numbers = |place: Place<'_>| (place.file, place.line, place.column);
        let mut place = read(cursor)?;
        while cursor.tokens.take(b',')? {
            if cursor.word()? == "function_name" {
                let label = cursor.word()?;
                place.function = match cursor.tokens.take(b'+')? {
                    true => cursor.number().map(|_| None)?,
                    false => Some(label),
                };
            } else {
                let call = read(cursor)?;
                let call = *self.latest.get(&numbers(call)).unwrap_or(&call);
                place.call = Some(self.body.calls.insert_full(call).0);
            }
        }
        self.latest.insert(numbers(place), place);
        self.place = place;
        Ok(())
    }

    /// Its first word has been taken.
    fn instruction(&mut self, first: usize, guard: Option<Atom<'a>>) -> Result<()> {
        let start = self.cursor.tokens.start();
        let mut parts = operand::opcode(self.cursor)?.split('.').map(str::trim);
        let (scopes, outer) = (&mut self.scopes, self.outer);
        let operands = operand::operands(self.cursor, &mut |name| {
            let variable = || outer.get(name).map(|&at| Atom::Variable(at));
            scopes
                .resolve(name)
                .or_else(variable)
                .unwrap_or(Atom::Name(name))
        })?;
        self.homes.push(self.scopes.current());
        self.body.instructions.push(Instruction {
            span: first..self.cursor.tokens.end(),
            start,
            guard,
            name: parts.next().unwrap_or_default(),
            qualifiers: parts.collect(),
            operands,
            place: self.place,
            targets: Vec::new(),
        });
        Ok(())
    }

    /// A label may be used ahead of its definition, so this comes last.
    fn follow_labels(&mut self) -> Result<()> {
        let find = |mut scope: usize, name: &'a str| loop {
            match self.labels.get(&(scope, name)) {
                None if scope != 0 => scope = self.scopes.parents[scope],
                found => return found,
            }
        };
        // Tables that many jumps share would take the square of the text's length.
        let mut room = self.cursor.tokens.end() - self.body.start;
        for (position, (instruction, &home)) in self
            .body
            .instructions
            .iter_mut()
            .zip(&self.homes)
            .enumerate()
        {
            if !matches!(instruction.name, "bra" | "brx" | "call") {
                continue;
            }
            let last = instruction
                .operands
                .last()
                .map(|last| (&self.cursor.text[last.span.clone()], last.span.end));
            let (name, end) = last.unwrap_or_default();
            let target = |name| match find(home, name) {
                Some(&Label::Code(target)) => Some(target),
                _ => None,
            };
            let targets = match (instruction.name, find(home, name)) {
                ("call", Some(Label::Prototype(prototype))) => {
                    room = room.saturating_sub(prototype.parameters.len());
                    self.body.prototypes.insert(position, prototype.clone());
                    Some(Vec::new())
                }
                ("call", _) => continue,
                (_, Some(Label::Table(names))) => {
                    names.iter().map(|&(name, _)| target(name)).collect()
                }
                _ => {
                    self.body.labels.push(end);
                    target(name).map(|target| vec![target])
                }
            };
            let error = |cause| self.cursor.tokens.error_at(instruction.start, cause);
            instruction.targets = targets.ok_or_else(|| error("a jump leads to no label"))?;
            room = (room.checked_sub(instruction.targets.len() + 1))
                .ok_or_else(|| error("too many instructions share a table"))?;
        }
        Ok(())
    }
}
