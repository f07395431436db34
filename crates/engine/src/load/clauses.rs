//! Reads the clauses of a source text, and adds them to the program.

use super::hooks::{self, any_module_expands_goals, has_hook};
use crate::db::{Location, Marks, Placement, PredicateId};
use crate::{Atom, Builtin, Cell, Functor, Machine, Res, atoms, builtin};
use ponens_syntax::{DOT_CALL, Node, Parsed, Variable};

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Impure,
        "$next_term(+Storing, -Event) is det",
        next_term,
        "Event is term(Term, Names, Warnings), quoting(Term, Names) or warnings(Warnings). If Storing, plain clauses before it are stored."
    ),
    builtin!(Impure, "$store_clause(+Clause, -Warnings) is det", store_clause, "Adds a clause of the current source."),
    builtin!(Impure, "$unload(+Owner, +Files) is det", unload, "Erases the clauses that were read from Files."),
    builtin!(
        Impure,
        "$store_aside(+Clause, -Warnings) is det",
        store_aside,
        "Like '$store_clause'/2, for a clause that may stand among those of another predicate."
    ),
];

/// Reads a term into `parsed`; false at the end of the text.
fn read(m: &mut Machine, parsed: &mut Parsed) -> Res<bool> {
    let Some(stream) = m.sources.open.last().map(|source| source.stream).filter(|&id| m.streams.is_open(id)) else {
        return Ok(false);
    };
    let (start, error) = m.parse_from(stream, m.sources.module, m.read_options(), parsed)?;
    if let Some(source) = m.sources.open.last_mut() {
        (source.line, source.offsets) = (start.line as u32, [start.characters, start.column, start.bytes]);
    }
    error.map_or(Ok(!parsed.nodes.is_empty()), Err)
}

/// `watched` are the names of other terms that the loader wants to see.
fn is_plain_clause(m: &Machine, term: Cell, watched: &[Atom]) -> bool {
    m.stacks.heap.functor(term).is_some_and(|functor| {
        !matches!(functor.parts(), (atoms::NECK, 1) | (atoms::END_OF_FILE, 0) | (atoms::DOT | atoms::COLON, 2))
            && !watched.contains(&functor.name())
    })
}

fn next_term(m: &mut Machine, [storing, event]: [Cell; 2]) -> Res<bool> {
    let hooks = hooks::NAMES.map(|hook| m.atom(hook));
    let watched = ["?-", "use_module", "ensure_loaded", "dynamic", "initialization"].map(|name| m.atom(name));
    let mut storing = storing == Cell::TRUE && !hooks.iter().any(|&hook| has_hook(m, hook));
    let (mut parsed, mut variables, mut warnings) = (Parsed::default(), Vec::new(), Vec::new());
    let (top, mut others_expand) = (m.stacks.heap.top(), None);
    let found = loop {
        m.poll()?;
        if !read(m, &mut parsed)? {
            break m.term("term", &[atoms::END_OF_FILE.into(), Cell::NIL, Cell::NIL]);
        }
        let term = m.build_parsed(&parsed, &mut variables);
        if parsed.has_quotations {
            // Its parsers may use any variable, so none counts as a singleton.
            let names = m.variable_names(&parsed, &variables, usize::MAX);
            break m.term("quoting", &[term, names]);
        }
        warnings.extend(singletons(m, &parsed, term));
        if parsed.nodes.iter().any(|node| matches!(*node, Node::Compound(name, 2..) if parsed.text(name) == "\\+")) {
            warnings.push(m.atom("negation_of_several_goals").into());
        }
        let is_qualifier = |node: &Node| matches!(*node, Node::Compound(name, 2) if parsed.text(name) == ":");
        let may_expand_elsewhere = storing
            && others_expand != Some(false)
            && parsed.nodes.iter().any(is_qualifier)
            && *others_expand.get_or_insert_with(|| any_module_expands_goals(m));
        let has_dots =
            parsed.nodes.iter().any(|node| matches!(*node, Node::Compound(name, 2) if parsed.text(name) == DOT_CALL));
        if !storing || may_expand_elsewhere || has_dots || !warnings.is_empty() || !is_plain_clause(m, term, &watched) {
            let (names, warnings) = (m.variable_names(&parsed, &variables, usize::MAX), m.stacks.heap.list(warnings));
            break m.term("term", &[term, names, warnings]);
        }
        let translation = translated(m, term)?;
        let named = parsed.variables.iter().zip(&variables).map(|(variable, &cell)| (cell, parsed.text(variable.name)));
        let names: Vec<(Cell, &str)> = named.filter(|&(_, name)| name != "_").collect();
        let id = add_clause(m, translation.unwrap_or(term), translation.and(Some(term)), &names, &mut warnings)?;
        if !warnings.is_empty() {
            let warnings = m.stacks.heap.list(warnings);
            break m.term("warnings", &[warnings]);
        }
        storing = !hooks.contains(&m.program.db[id].functor.name());
        m.stacks.heap.cells.truncate(top);
    };
    Ok(m.unify(event, found))
}

/// The warning `placed(singletons(Term, Names), Places)`, for the term that has just been read.
fn singletons(m: &mut Machine, parsed: &Parsed, term: Cell) -> Option<Cell> {
    let is_singleton = |variable: &&Variable| variable.occurrences == 1 && !parsed.text(variable.name).starts_with('_');
    let once: Vec<&Variable> = parsed.variables.iter().filter(is_singleton).collect();
    if once.is_empty() || !m.sources.warn_of_singletons || declares_sentence(m, term) {
        return None;
    }
    let names: Vec<Cell> = once.iter().map(|variable| m.atom(parsed.text(variable.name)).into()).collect();
    let places = places_of(m, parsed, &once).into_iter();
    let places: Vec<Cell> = places.map(|(line, column)| m.term("place", &[line, column].map(Cell::count))).collect();
    let (names, places) = (m.stacks.heap.list(names), m.stacks.heap.list(places));
    let message = m.term("singletons", &[term, names]);
    Some(m.term("placed", &[message, places]))
}

/// The line and column, both from 1, of variables of the term that has just been read. They must come in order.
fn places_of(m: &Machine, parsed: &Parsed, variables: &[&Variable]) -> Vec<(usize, usize)> {
    let Some(source) = m.sources.open.last() else { return Vec::new() };
    let stream = &m.streams[source.stream];
    let (before, text) = stream.text[..stream.cursor].split_at(stream.cursor - parsed.span.len());
    let (mut line, mut column) = (source.line as usize, 1 + before.chars().rev().take_while(|&c| c != '\n').count());
    let (mut places, mut wanted) = (Vec::new(), variables.iter().peekable());
    for (offset, character) in text.char_indices() {
        if wanted.next_if(|variable| variable.offset <= parsed.span.start + offset).is_some() {
            places.push((line, column));
        }
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    places
}

/// The variables of `:- says(Head, Text)` stand for a second time in the text.
fn declares_sentence(m: &mut Machine, term: Cell) -> bool {
    let (says, heap) = (m.atom("says"), &m.stacks.heap);
    heap.matches(term, atoms::NECK).is_some_and(|[directive]| heap.matches::<2>(directive, says).is_some())
}

/// The clause for a term, if that is a grammar rule.
fn translated(m: &mut Machine, term: Cell) -> Res<Option<Cell>> {
    let Some([head, body]) = m.stacks.heap.matches(term, atoms::GRAMMAR_NECK) else { return Ok(None) };
    m.on_heap(|heap, max_bytes| heap.translate_grammar_rule(head, body, Marks::None, max_bytes)).map(Some)
}

/// The term that the loader has read, if it is a grammar rule and no expansion has made anything else of it.
fn rule_translated_as(m: &mut Machine, clause: Cell) -> Option<Cell> {
    let term = m.global("$term")?;
    let translation = translated(m, term).ok()??;
    let [expected, found] = [translation, clause].map(|clause| m.stacks.heap.pair(term, clause));
    m.are_variants(expected, found).then_some(term)
}

/// The variables of the term that the loader has read.
fn names_being_loaded(m: &mut Machine) -> Vec<(Cell, String)> {
    let (names, heap) = (m.global("$variable_names").unwrap_or(Cell::NIL), &m.stacks.heap);
    let equations = heap.proper_list(names).unwrap_or_default();
    let named = |&equation: &Cell| {
        let [name, variable] = heap.matches(heap.deref(equation), atoms::UNIFY)?;
        Some((variable, m.program.atoms.text(name.as_atom()?).to_owned()))
    };
    equations.iter().filter_map(named).collect()
}

fn store_clause(m: &mut Machine, [clause, warnings]: [Cell; 2]) -> Res<bool> {
    let (grammar_rule, names, mut found) = (rule_translated_as(m, clause), names_being_loaded(m), Vec::new());
    let names: Vec<(Cell, &str)> = names.iter().map(|(variable, name)| (*variable, &**name)).collect();
    add_clause(m, clause, grammar_rule, &names, &mut found)?;
    let found = m.stacks.heap.list(found);
    Ok(m.unify(warnings, found))
}

fn store_aside(m: &mut Machine, arguments: [Cell; 2]) -> Res<bool> {
    let current = m.sources.open.last().and_then(|source| source.current);
    let warns = std::mem::replace(&mut m.sources.warn_of_scattered_clauses, false);
    let stored = store_clause(m, arguments);
    m.sources.warn_of_scattered_clauses = warns;
    if let Some(source) = m.sources.open.last_mut() {
        source.current = current;
    }
    stored
}

fn add_clause(
    m: &mut Machine,
    clause: Cell,
    grammar_rule: Option<Cell>,
    names: &[(Cell, &str)],
    warnings: &mut Vec<Cell>,
) -> Res<PredicateId> {
    let (module, head, body) = m.split_clause(clause, m.sources.module)?;
    let functor = m.expect_callable(head)?;
    let current = m.sources.open.last().and_then(|source| source.current);
    let id = match current.filter(|&id| m.program.db[id].functor == functor && m.program.db[id].module == module) {
        Some(id) if m.program.db[id].is_defined() => id,
        _ => start_predicate(m, module, functor, warnings)?,
    };
    let location = m.sources.open.last().map(|source| source.location());
    // The goals of a rule for another module's nonterminal are not read in that module.
    let written = m.written_form([head, body], grammar_rule.filter(|_| module == m.sources.module), names)?;
    m.store_clause(id, head, body, Placement::Last, location, written)?;
    Ok(id)
}

/// Turns from one predicate's clauses to another's, which may be scattered, or replace those of another file.
/// A file also replaces asserted clauses, unless the predicate was declared dynamic.
fn start_predicate(m: &mut Machine, module: Atom, functor: Functor, warnings: &mut Vec<Cell>) -> Res<PredicateId> {
    let id = m.predicate_to_define(module, functor)?;
    m.check_loaded_change(id)?;
    let Some(source) = m.sources.open.last_mut() else { return Ok(id) };
    let (previous, seen, owner) = (source.current.replace(id), !source.defined.insert(id), source.owner);
    let (predicate, is_file) = (&mut m.program.db[id], source.is_file);
    if predicate.multifile {
        return Ok(id);
    }
    let is_asserted = is_file && !predicate.declared_dynamic && predicate.first_location().is_none();
    let replaced = predicate.file.replace(owner) != Some(owner)
        && (!predicate.dynamic || (is_asserted && !predicate.is_shipped()));
    let scattered = seen && !predicate.discontiguous && !predicate.dynamic && m.sources.warn_of_scattered_clauses;
    if !replaced && !scattered {
        return Ok(id);
    }
    let earlier = match m.program.db[id].first_location() {
        Some(Location { file, line }) => m.stacks.heap.compound(atoms::COLON, &[file.into(), Cell::small(line.into())]),
        None if m.program.db[id].dynamic && m.program.db[id].clause_count() > 0 => Cell::NIL,
        None => return Ok(id),
    };
    let indicator = m.predicate_indicator(id);
    if replaced {
        warnings.push(m.term("redefine_procedure", &[indicator, earlier]));
        m.erase_clauses(id, |_| true);
    } else {
        let between = m.predicate_indicator(previous.unwrap_or(id));
        warnings.push(m.term("discontiguous", &[indicator, between, earlier]));
    }
    Ok(id)
}

fn unload(m: &mut Machine, [owner, files]: [Cell; 2]) -> Res<bool> {
    let (owner, files) = (m.expect_atom(owner)?, m.expect_list(files)?);
    let ids: Vec<PredicateId> = m.program.db.predicates().map(|predicate| predicate.id).collect();
    for id in ids {
        let predicate = &m.program.db[id];
        let owned = predicate.file == Some(owner);
        if !owned && !predicate.multifile && !predicate.dynamic {
            continue;
        }
        let is_theirs = |location: Option<Location>| location.is_some_and(|at| files.contains(&at.file.into()));
        if predicate.is_copied && !predicate.clause_ids(is_theirs).is_empty() {
            m.check_loaded_change(id)?;
        }
        m.erase_clauses(id, is_theirs);
        let predicate = &mut m.program.db[id];
        if owned && predicate.dynamic && !predicate.declared_dynamic && predicate.clause_count() == 0 {
            m.abolish(id);
        }
        if owned {
            let predicate = &mut m.program.db[id];
            (predicate.discontiguous, predicate.det, predicate.transparent) = (false, false, false);
            // What was asserted stays, also when the file is loaded again.
            predicate.file.take_if(|_| !predicate.dynamic);
        }
    }
    m.untable_file(owner)?;
    Ok(true)
}
