//! Parses XML, after refusing what would cost the parser too much time or memory.

use std::path::Path;

use roxmltree::{Document, Error, ParsingOptions};

use super::{Cause, FormatError};

/// The parser reserves memory for every `<` and `=`.
const MAX_TAGS_AND_ATTRIBUTES: usize = 10_000_000;
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES_IN_A_TAG: usize = 256;
/// The parser copies all that are in scope to each tag that declares one.
const MAX_NAMESPACES: usize = 1024;

pub(crate) fn parse_xml<'a>(file: &Path, text: &'a str) -> Result<Document<'a>, FormatError> {
    let limit = |what: String| FormatError::new(file, Cause::Limit(what));
    check_limits(text).map_err(limit)?;
    let nodes_limit = MAX_TAGS_AND_ATTRIBUTES as u32;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => limit(format!("it has over {nodes_limit} XML tags and texts")),
        _ => FormatError::new(file, Cause::Syntax(error.to_string())),
    })
}

fn check_limits(text: &str) -> Result<(), String> {
    let (mut marks, mut namespaces) = (0, 0);
    // A tag cannot hold a `<`, so each piece starts with one whole tag, or is part of a comment.
    for piece in text.split('<') {
        let equals = piece.matches('=').take(MAX_TAGS_AND_ATTRIBUTES).count();
        marks += 1 + equals;
        if marks > MAX_TAGS_AND_ATTRIBUTES {
            return Err(format!("it has over {MAX_TAGS_AND_ATTRIBUTES} XML tags and attributes"));
        }
        if piece.starts_with("!ENTITY") {
            return Err("it declares XML entities, which can expand without bound".into());
        }
        if equals > MAX_ATTRIBUTES_IN_A_TAG && attributes(piece) > MAX_ATTRIBUTES_IN_A_TAG {
            return Err(format!("an XML tag has over {MAX_ATTRIBUTES_IN_A_TAG} attributes"));
        }
        if equals > 0 && piece.contains("xmlns") {
            namespaces += piece.matches("xmlns").count();
            if namespaces > MAX_NAMESPACES {
                return Err(format!("it declares over {MAX_NAMESPACES} XML namespaces"));
            }
        }
    }
    Ok(())
}

/// The number of quoted values in the tag that `rest` starts with.
fn attributes(mut rest: &str) -> usize {
    let mut count = 0;
    while let Some(at) = rest.find(['"', '\'', '>']).filter(|&at| &rest[at..=at] != ">") {
        rest = rest[at + 1..].split_once(&rest[at..=at]).map_or("", |(_, after)| after);
        count += 1;
    }
    count
}
