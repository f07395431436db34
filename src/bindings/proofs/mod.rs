//! Binds explanations, proofs and their renderers to Prolog terms. `library/explain.pl` and its neighbours use them.

mod clues;
mod explain;
mod models;

use crate::bindings::patience::within;
use crate::bindings::terms::{each, list_of, parts};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_explain::steps::{self, Ending, Network};
use ponens_proof::Proof;
use ponens_proof::render::{FORMATS, Node, Outline, Style};

pub const BUILTINS: &[&[Builtin]] = &[
    clues::BUILTINS,
    &[
        builtin!(
            Impure,
            "$explain(+Model, +Request, +Seconds, +Wanted) is det",
            explain::explain,
            "Wanted has any of outline(Outline), film(Film), text(Format, Text), steps(Steps) and proof(Json)."
        ),
        builtin!(
            Impure,
            "$saturate(+Model, +Statements, +Seconds, -Ending, -Claims, -Json) is det",
            saturate,
            "Runs pure resolution."
        ),
        builtin!(
            Pure,
            "$render(+Format, +Outline, -Text) is det",
            render,
            "Outline is outline(Title, Nodes, Closing, IsSequence), or has Opening-Closing."
        ),
        builtin!(Pure, "$check_proof(+Json, -Verdict) is det", check_proof, "Verdict is valid or invalid(Reason)."),
        builtin!(
            Pure,
            "$export_proof(+Json, +Format, -Text) is det",
            export_proof,
            "Format is one of the renderers', or dimacs or drat."
        ),
    ],
];

/// Keeps the renderers' recursion well within the stack.
const MAX_DEPTH: usize = 1000;

const STYLES: &[(&str, Style)] = &[
    ("plain", Style::Plain),
    ("folded", Style::Folded),
    ("success", Style::Success),
    ("failure", Style::Failure),
    ("faint", Style::Faint),
];

fn saturate(m: &mut Machine, [model, most, seconds, ending, claims, json]: [Cell; 6]) -> Res<bool> {
    let (network, most) = (Network::new(models::expect_model(m, model)?), m.expect_count(most)?);
    let (reached, proof) = within(m, seconds, |should_stop| steps::saturate(&network, most, should_stop))?;
    let names = [
        ("solved", Ending::Solved),
        ("contradiction", Ending::Contradiction),
        ("saturated", Ending::Saturated),
        ("statements", Ending::TooManyStatements),
        ("time", Ending::Stopped),
    ];
    let found =
        list_of(m, proof.conclusions.iter().flat_map(|&number| &proof.statements[number].claims), |m, &claim| {
            models::claim_term(m, claim)
        });
    let (reached, text) = (m.name_of_choice(reached, &names), m.stacks.heap.string(&Proof::V1(proof).to_json()));
    Ok(m.unify(ending, reached) && m.unify(claims, found) && m.unify(json, text))
}

fn node(m: &mut Machine, term: Cell, depth: usize) -> Res<Node> {
    let [text, note, style, children] = parts(m, term, "node")?;
    if depth > MAX_DEPTH {
        return Err(m.resource_error("nesting"));
    }
    Ok(Node {
        text: m.expect_string(text)?,
        note: m.expect_string(note)?,
        style: m.expect_choice(style, STYLES, "style", style)?,
        children: each(m, children, |m, child| node(m, child, depth + 1))?,
    })
}

pub fn expect_outline(m: &mut Machine, term: Cell) -> Res<Outline> {
    let [title, nodes, remarks, is_sequence] = parts(m, term, "outline")?;
    let [opening, closing] = parts(m, remarks, "-").unwrap_or([Cell::NIL, remarks]);
    Ok(Outline {
        title: m.expect_string(title)?,
        opening: each(m, opening, Machine::expect_string)?,
        nodes: each(m, nodes, |m, term| node(m, term, 0))?,
        closing: each(m, closing, Machine::expect_string)?,
        is_sequence: m.expect_bool(is_sequence)?,
    })
}

fn node_term(m: &mut Machine, node: &Node) -> Cell {
    let children = list_of(m, &node.children, node_term);
    let arguments = [
        m.stacks.heap.string(&node.text),
        m.stacks.heap.string(&node.note),
        m.name_of_choice(node.style, STYLES),
        children,
    ];
    m.term("node", &arguments)
}

fn outline_term(m: &mut Machine, outline: &Outline) -> Cell {
    let remarks = [&outline.opening, &outline.closing].map(|all| list_of(m, all, |m, line| m.stacks.heap.string(line)));
    let (nodes, remarks) = (list_of(m, &outline.nodes, node_term), m.term("-", &remarks));
    let arguments = [
        m.stacks.heap.string(&outline.title),
        nodes,
        remarks,
        m.name_of_choice(outline.is_sequence, &[("true", true), ("false", false)]),
    ];
    m.term("outline", &arguments)
}

fn render(m: &mut Machine, [format, outline, text]: [Cell; 3]) -> Res<bool> {
    let (format, outline) = (m.expect_choice(format, FORMATS, "format", format)?, expect_outline(m, outline)?);
    let rendered = m.stacks.heap.string(&outline.render(format));
    Ok(m.unify(text, rendered))
}

fn checked(m: &mut Machine, json: Cell) -> Res<Result<Proof, String>> {
    Ok(Proof::from_json(&m.expect_string(json)?).and_then(|proof| proof.check().map(|()| proof)))
}

fn check_proof(m: &mut Machine, [json, verdict]: [Cell; 2]) -> Res<bool> {
    let reason = checked(m, json)?.err().map(|reason| m.stacks.heap.string(&reason));
    let found = m.term(if reason.is_some() { "invalid" } else { "valid" }, reason.as_slice());
    Ok(m.unify(verdict, found))
}

fn export_proof(m: &mut Machine, [json, format, text]: [Cell; 3]) -> Res<bool> {
    let proof = checked(m, json)?.map_err(|reason| {
        let ball = m.representation_error("proof");
        m.with_message(ball, &reason)
    })?;
    let exported = match &*m.expect_string(format)? {
        "dimacs" => proof.to_dimacs_and_drat().0,
        "drat" => proof.to_dimacs_and_drat().1,
        _ => proof.render(m.expect_choice(format, FORMATS, "format", format)?),
    };
    let exported = m.stacks.heap.string(&exported);
    Ok(m.unify(text, exported))
}
