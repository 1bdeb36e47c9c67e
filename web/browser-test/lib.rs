//! Lets ordinary tests run in a browser.
//!
//! `#[macro_use] extern crate browser_test;` in a test's `main.rs` puts this attribute in place of
//! the built-in `#[test]`. `web/test.mjs` finds the tests among the module's exports.

use proc_macro::{Span, TokenStream, TokenTree};

/// Exports the function as `test__FILE__NAME`, or as `ignored__FILE__NAME` if it has `#[ignore]`.
///
/// The export may suspend, so the test can wait for the GPU as it does natively.
#[proc_macro_attribute]
pub fn test(_: TokenStream, function: TokenStream) -> TokenStream {
    let tokens: Vec<_> = function.clone().into_iter().collect();
    let keyword = tokens.iter().position(|token| token.to_string() == "fn").expect("a function");
    let name = &tokens[keyword + 1];
    let is_ignored = tokens[..keyword].iter().any(|token| {
        matches!(token, TokenTree::Group(group) if group.stream().to_string().starts_with("ignore"))
    });
    let kind = if is_ignored { "ignored" } else { "test" };
    let path = Span::call_site().file();
    let file = std::path::Path::new(&path).file_stem().unwrap_or_default().display();
    let export = format!(
        "#[allow(deprecated, non_snake_case)]
        const _: () = {{
            #[wasm_bindgen::prelude::wasm_bindgen(jspi)]
            pub fn {kind}__{file}__{name}() {{ crate::gpu::browser::run({name}) }}
        }};
        #[allow(unused_attributes)]"
    );
    export.parse::<TokenStream>().expect("valid code").into_iter().chain(function).collect()
}
