//! Reading a whole script: which `end` closes what, and where each jump goes.

use std::sync::Arc;

use super::place::{Place, Places};
use super::scope::{Scope, Signatures};
use super::statements::KEYWORDS;
use super::tokens::Tokens;
use super::{Function, Line, Procedure, Script, Statement};
use crate::Mistake;
use crate::file::Names;
use crate::port::{NAME_RULE, is_name};
use crate::source::{Slip, Source, Span};

/// What a script is read against.
pub(crate) struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub names: &'a Names,
    /// The columns of its table that are variables.
    pub variables: &'a [&'a str],
    pub has_period: bool,
}

/// The lines of a script or of a procedure so far.
struct Body<'a> {
    scope: Scope<'a>,
    lines: Vec<Line>,
    open: Vec<Open>,
}

/// A loop or an `if` that has not been closed.
struct Open {
    first: usize,
    /// The last `if` or `else if`, unless an `else` has followed it.
    branch: Option<usize>,
    /// The `else` lines, which jump to the end.
    exits: Vec<usize>,
}

/// A procedure that has not been closed.
struct Draft<'a> {
    name: String,
    parameters: usize,
    body: Body<'a>,
    unclosed: (Place, Span),
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>, names: &'a Names) -> Self {
        Self { source, names, variables: &[], has_period: false }
    }

    /// Reads `text`, which is the value of the string at `written` in the source.
    pub fn read(&self, written: Span, text: &str) -> Result<Script, Mistake> {
        self.read_lines(Places::new(self.source, written), text)
    }

    /// Reads a source that is a script and nothing else.
    pub fn read_bare(&self) -> Result<Script, Mistake> {
        self.read_lines(Places::bare(self.source), &self.source.text)
    }

    fn read_lines(&self, mut places: Places, text: &str) -> Result<Script, Mistake> {
        let signatures = self.signatures(text);
        let body = || {
            let scope = Scope::new(self.names, &signatures, self.has_period);
            Body { scope, lines: Vec::new(), open: Vec::new() }
        };
        let (mut main, mut draft, mut procedures) =
            (body(), None::<Draft>, Vec::<Procedure>::new());
        for name in self.variables {
            main.scope.declare(name, false, false);
        }
        for text in text.lines() {
            let place = places.of_next_line(text);
            let mistake = |slip: Box<Slip>| place.mistake(self.source, *slip);
            let tokens = &mut Tokens::new(text).map_err(mistake)?;
            match tokens.peek() {
                "" => {}
                "proc" if draft.is_none() && main.open.is_empty() => {
                    let number = self.names.procedures.len() + procedures.len();
                    draft = Some(begin(body(), number, tokens, &place).map_err(mistake)?);
                }
                "end" if draft.as_ref().is_some_and(|it| it.body.open.is_empty()) => {
                    tokens.take();
                    tokens.finish().map_err(mistake)?;
                    if let Some(Draft { name, parameters, body, .. }) = draft.take() {
                        procedures.push(Procedure { name, parameters, body: self.finish(body)? });
                    }
                }
                _ => {
                    let body = draft.as_mut().map_or(&mut main, |draft| &mut draft.body);
                    body.add(tokens, text, &place).map_err(mistake)?;
                }
            }
        }
        if let Some(Draft { unclosed: (place, span), .. }) = draft {
            return Err(place.mistake(self.source, *no_end("proc", span)));
        }
        Ok(Script { procedures, ..self.finish(main)? })
    }

    /// Found beforehand, so that a procedure can be used above its definition.
    fn signatures(&self, text: &str) -> Signatures {
        let mut signatures = Signatures::new();
        let headers = text.lines().filter(|line| line.trim_start().starts_with("proc"));
        for mut tokens in headers.filter_map(|line| Tokens::new(line).ok()) {
            if tokens.take_if("proc") {
                let name = tokens.take().0.to_owned();
                let parameters = tokens.in_brackets(|tokens| Ok(tokens.take())).unwrap_or_default();
                let number = self.names.procedures.len() + signatures.len();
                signatures.entry(name).or_insert((number, parameters.len()));
            }
        }
        signatures
    }

    fn finish(&self, Body { scope, lines, open }: Body) -> Result<Script, Mistake> {
        if let Some(line) = open.last().map(|open| &lines[open.first]) {
            let keyword = match line.statement {
                Statement::If { .. } => "if",
                Statement::While { .. } => "while",
                _ => "repeat",
            };
            return Err(line.mistake(self.source, *no_end(keyword, line.span.clone())));
        }
        let (source, variables) = (Arc::clone(self.source), scope.variables.len());
        Ok(Script { source, lines, variables, procedures: Vec::new() })
    }
}

fn no_end(keyword: &str, span: Span) -> Box<Slip> {
    Slip::new(
        span,
        format!("this `{keyword}` has no `end`"),
        "close it with a line that says `end`",
    )
}

/// Reads the first line of the procedure with this number.
fn begin<'a>(
    mut body: Body<'a>,
    number: usize,
    tokens: &mut Tokens,
    place: &Place,
) -> Result<Draft<'a>, Box<Slip>> {
    let start = tokens.take().1.start;
    if !is_name(tokens.peek()) {
        return Err(tokens.expected("the name of a procedure", NAME_RULE));
    }
    let ((name, span), scope) = (tokens.take(), &mut body.scope);
    if KEYWORDS.contains(&name) || Function::named(name).is_some() {
        return Err(Slip::new(span, format!("`{name}` has a meaning already"), "rename it"));
    }
    if scope.names.procedure_indices.contains_key(name) || scope.signatures[name].0 != number {
        return Err(Slip::new(span, format!("two procedures are named `{name}`"), "rename one"));
    }
    let parameters = tokens.in_brackets(|tokens| {
        let (word, span) = scope.variable_name(tokens)?;
        match scope.variable(word) {
            Some(_) => Err(Slip::new(span, format!("`{word}` is listed twice"), "rename one")),
            None => Ok(scope.declare(word, false, true)),
        }
    })?;
    tokens.finish()?;
    let unclosed = (place.clone(), start..tokens.end());
    Ok(Draft { name: name.to_owned(), parameters: parameters.len(), body, unclosed })
}

impl Body<'_> {
    fn add(&mut self, tokens: &mut Tokens, text: &str, place: &Place) -> Result<(), Box<Slip>> {
        let (first, index) = (tokens.span(), self.lines.len());
        let statements = if tokens.take_if("end") {
            let slip = || {
                Slip::new(
                    first.clone(),
                    "this `end` has no `repeat`, `while`, `if` or `proc`",
                    "remove it",
                )
            };
            let open = self.open.pop().ok_or_else(slip)?;
            Vec::from_iter(self.close(open))
        } else if tokens.take_if("else") {
            let slip =
                || Slip::new(first.clone(), "this `else` has no `if`", "an `if` has one `else`");
            let open = self.open.last_mut().ok_or_else(slip)?;
            aim(&mut self.lines[open.branch.take().ok_or_else(slip)?], index + 1);
            open.exits.push(index);
            let branch =
                (tokens.peek() == "if").then(|| self.scope.statement(tokens)).transpose()?;
            open.branch = branch.is_some().then_some(index + 1);
            [Statement::Jump(0)].into_iter().chain(branch).collect()
        } else if tokens.peek() == "proc" {
            let help = "close what is above it with `end`";
            return Err(Slip::new(first, "a procedure cannot be inside anything else", help));
        } else {
            let statement = self.scope.statement(tokens)?;
            let branch = matches!(statement, Statement::If { .. }).then_some(index);
            if branch.is_some()
                || matches!(statement, Statement::While { .. } | Statement::Repeat { .. })
            {
                self.open.push(Open { first: index, branch, exits: Vec::new() });
            }
            vec![statement]
        };
        tokens.finish()?;
        self.lines.extend(statements.into_iter().map(|statement| Line {
            statement,
            text: text.to_owned(),
            span: first.start..tokens.end(),
            place: place.clone(),
        }));
        Ok(())
    }

    /// Aims the jumps, and gives the statement that the `end` becomes.
    fn close(&mut self, Open { first, branch, exits }: Open) -> Option<Statement> {
        let here = self.lines.len();
        match &mut self.lines[first].statement {
            Statement::Repeat { end, .. } => {
                *end = here;
                Some(Statement::End)
            }
            Statement::While { after, .. } => {
                *after = here + 1;
                Some(Statement::Jump(first))
            }
            _ => {
                exits.into_iter().chain(branch).for_each(|line| aim(&mut self.lines[line], here));
                None
            }
        }
    }
}

fn aim(line: &mut Line, index: usize) {
    if let Statement::If { otherwise: target, .. } | Statement::Jump(target) = &mut line.statement {
        *target = index;
    }
}
