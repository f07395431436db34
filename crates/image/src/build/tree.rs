//! A parsed term as a tree, for taking directives and clause heads apart.

use ponens_syntax::{Node, Number, Parsed};

#[derive(Debug)]
pub enum Tree {
    /// An atom, or a compound.
    Term(String, Vec<Tree>),
    Integer(i64),
    List(Vec<Tree>),
    Other,
}

impl Tree {
    pub fn new(parsed: &Parsed) -> Tree {
        let mut stack = Vec::new();
        for node in &parsed.nodes {
            let tree = match *node {
                Node::Atom(name) => Tree::Term(parsed.text(name).to_owned(), Vec::new()),
                Node::Number(Number::Int(n)) => Tree::Integer(n),
                Node::Compound(name, arity) => {
                    Tree::Term(parsed.text(name).to_owned(), stack.split_off(stack.len() - arity))
                }
                Node::List(length) => {
                    stack.pop();
                    Tree::List(stack.split_off(stack.len() - length))
                }
                _ => Tree::Other,
            };
            stack.push(tree);
        }
        stack.pop().unwrap_or(Tree::Other)
    }

    /// The name and the arguments; the name is empty for what is not callable.
    pub fn parts(&self) -> (&str, &[Tree]) {
        match self {
            Tree::Term(name, arguments) => (name, arguments),
            Tree::List(items) if !items.is_empty() => (".", &[Tree::Other, Tree::Other]),
            _ => ("", &[]),
        }
    }

    /// The members of a list or of a conjunction.
    pub fn items(&self) -> Vec<&Tree> {
        match (self, self.parts()) {
            (Tree::List(items), _) => items.iter().collect(),
            (_, ("[]", [])) => Vec::new(),
            // The head `','(0, 0)` of a meta-predicate is one member.
            (_, (",", [Tree::Integer(_), Tree::Integer(_)])) => vec![self],
            (_, (",", [first, rest])) => [first.items(), rest.items()].concat(),
            _ => vec![self],
        }
    }

    /// `Name/Arity` or `Name//Arity`.
    pub fn indicator(&self) -> Option<(String, usize)> {
        let (slash @ ("/" | "//"), [name, Tree::Integer(arity)]) = self.parts() else { return None };
        Some((name.parts().0.to_owned(), usize::try_from(*arity).ok()? + if slash == "//" { 2 } else { 0 }))
    }

    /// The text of an atom, of an integer, or of a path such as `dcg/basics`.
    pub fn text(&self) -> String {
        match (self, self.parts()) {
            (Tree::Integer(n), _) => n.to_string(),
            (_, ("/", [folder, file])) => format!("{}/{}", folder.text(), file.text()),
            (_, (name, _)) => name.to_owned(),
        }
    }

    /// The predicate that this clause or grammar rule belongs to.
    pub fn defined_predicate(&self) -> Option<(String, usize)> {
        let (head, extra) = match self.parts() {
            (":-", [head, _]) => (head, 0),
            ("=>", [head, _]) => (head.items()[0], 0),
            ("-->", [head, _]) => (head.items()[0], 2),
            _ => (self, 0),
        };
        let (name, arguments) = head.parts();
        (!matches!(name, "" | ":")).then(|| (name.to_owned(), arguments.len() + extra))
    }
}
