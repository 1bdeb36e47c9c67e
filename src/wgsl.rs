//! Just enough of WGSL's words to keep a game's names apart from ours.

/// Each word, and each other sign, with its offset. Comments and spaces are left out.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut at, mut comment_depth) = (0, 0u32);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            if rest.starts_with("/*") {
                (at, comment_depth) = (at + 2, comment_depth + 1);
            } else if comment_depth > 0 && rest.starts_with("*/") {
                (at, comment_depth) = (at + 2, comment_depth - 1);
            } else if comment_depth > 0 || first.is_whitespace() {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest.find(['\n', '\r']).unwrap_or(rest.len());
            } else {
                at += rest.find(|it| !is_word(it)).unwrap_or(rest.len()).max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

/// Whether every bracket that is opened is also closed.
pub(crate) fn is_closed(text: &str) -> bool {
    let count = |brackets: &str| tokens(text).filter(|(_, token)| brackets.contains(token)).count();
    count("{([") <= count("})]")
}

/// Where the fields of a struct's declaration end, and whether a comma comes before that.
pub(crate) fn end_of_fields(declaration: &str) -> Option<(usize, bool)> {
    let mut pairs = tokens(declaration).zip(tokens(declaration).skip(1));
    pairs.find(|(_, next)| next.1 == "}").map(|(last, next)| (next.0, last.1 == ","))
}

pub(crate) fn is_built_in(name: &str) -> bool {
    // naga's list lacks the short names of vectors and matrices.
    let is_listed = |name| naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&name);
    let long = name
        .strip_suffix(['f', 'h', 'i', 'u'])
        .filter(|it| it.starts_with("vec") || it.starts_with("mat"));
    is_listed(name) || long.is_some_and(is_listed)
}

pub(crate) fn has_word(text: &str, word: &str) -> bool {
    tokens(text).any(|(_, token)| token == word)
}

/// The names that valid WGSL declares at its top level, with their offsets.
pub(crate) fn declared_names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut depth, mut declares, mut in_template) = (0, false, false);
    tokens(text).filter(move |&(_, token)| {
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            "fn" | "const" | "var" | "struct" | "alias" if depth == 0 => declares = true,
            "<" | ">" => in_template = declares && token == "<",
            _ => return !in_template && std::mem::take(&mut declares),
        }
        false
    })
}

/// Renames what `ours` declares, wherever one of `theirs` has the same name.
pub(crate) fn avoiding(ours: String, theirs: &[String]) -> String {
    let is_theirs = |name: &str| theirs.iter().any(|theirs| theirs == name);
    let clashes: Vec<_> =
        declared_names(&ours).map(|it| it.1).filter(|name| is_theirs(name)).collect();
    if clashes.is_empty() {
        return ours;
    }
    let is_free = |suffix: &String| !theirs.iter().any(|name| name.ends_with(suffix));
    let suffix = (0..).map(|number| format!("_own{number}")).find(is_free).unwrap_or_default();
    let (mut renamed, mut copied) = (String::with_capacity(ours.len()), 0);
    for (offset, token) in tokens(&ours).filter(|(_, token)| clashes.contains(token)) {
        renamed +=
            &ours[std::mem::replace(&mut copied, offset + token.len())..offset + token.len()];
        renamed += &suffix;
    }
    renamed + &ours[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_top_level_declarations_count() {
        let text = "/* fn no /* */ fn nor */ const a = 1 < 2; // fn neither
            @group(1) var<uniform> b: array<f32, 2>; struct C { d: f32 } fn e() { var f = 1; }";
        let names: Vec<_> = declared_names(text).map(|(_, name)| name).collect();
        assert_eq!(names, ["a", "b", "C", "e"]);
    }

    #[test]
    fn a_clash_renames_every_use_and_nothing_else() {
        let theirs = ["has", "has_own0", "x"].map(String::from);
        let renamed = avoiding("fn has(x: u32) { has_more(has(x)); }".into(), &theirs);
        assert_eq!(renamed, "fn has_own1(x: u32) { has_more(has_own1(x)); }");
    }
}
