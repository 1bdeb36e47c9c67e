//! Sizes, lines and carets. None of this needs a GPU.

use tilestage::{Align, Assets, Node, Pixels, Span, Text, TextLayout, vec2};

use crate::scene_of;

const STORY: &str = "The ferry leaves at dawn, and not a minute later";

fn layout(text: Node<Text>) -> TextLayout {
    text.layout(&Assets::new()).unwrap()
}

fn lines<'a>(text: &'a str, layout: &TextLayout) -> Vec<&'a str> {
    layout.lines().iter().map(|line| &text[line.range.clone()]).collect()
}

#[test]
fn a_node_has_the_size_that_was_measured_before_it_was_added() {
    let (assets, text) = (Assets::new(), Text::new("0123").font_size(32.0).anchor(0.5, 1.0));
    let measured = text.layout(&assets).unwrap();
    // The default font's digits are 1303 units wide, of 2048 to the em.
    assert!((measured.size().x - 4.0 * 32.0 * 1303.0 / 2048.0).abs() < 0.05, "{measured:?}");
    assert_eq!(measured.size().y, 38.0);
    assert_eq!(measured.rect().max, vec2(measured.size().x / 2.0, 0.0));
    let (scene, text) = scene_of(&assets, text);
    assert_eq!(scene.get(text).unwrap().size(), measured.size());
    assert_eq!(scene.get(text).unwrap().layout().unwrap(), measured);
    assert_eq!(scene.local_bounds(text).unwrap(), measured.rect());
}

#[test]
fn pairs_are_kerned_and_spacing_is_added() {
    let width = |text: Node<Text>| layout(text).size().x;
    assert!(width(Text::new("AV")) < width(Text::new("A")) + width(Text::new("V")) - 0.5);
    let spaced = width(Text::new("012").letter_spacing(2.0)) - width(Text::new("012"));
    assert!((spaced - 6.0).abs() < 0.01, "{spaced}");
}

#[test]
fn lines_break_at_spaces_and_line_feeds_and_inside_long_words() {
    let wrapped = layout(Text::new(STORY).wrap(155.0));
    assert_eq!(
        lines(STORY, &wrapped),
        ["The ferry leaves at ", "dawn, and not a ", "minute later"]
    );
    assert_eq!(wrapped.size().x, 155.0);
    assert!((145.0..=155.0).contains(&wrapped.content_width()));
    let text = "a\r\n\nb\n";
    assert_eq!(lines(text, &layout(Text::new(text))), ["a\r\n", "\n", "b\n", ""]);
    assert_eq!(lines("00000", &layout(Text::new("00000").wrap(21.0))), ["00", "00", "0"]);
}

#[test]
fn an_empty_text_has_a_line_and_a_caret() {
    let empty = layout(Text::new(""));
    assert_eq!((empty.lines().len(), empty.size()), (1, vec2(0.0, 19.0)));
    assert_eq!(empty.caret(0).size(), vec2(0.0, 19.0));
    assert_eq!(empty.offset_at(vec2(50.0, 50.0)), 0);
}

#[test]
fn lines_are_aligned_within_the_wrap_width_or_the_longest_line() {
    let first = |align| layout(Text::new(STORY).wrap(170.0).align(align)).lines()[0].rect;
    assert_eq!(first(Align::Start).min.x, 0.0);
    assert!((first(Align::Center).center().x - 85.0).abs() < 0.01);
    assert!((first(Align::Right).max.x - 170.0).abs() < 0.01);
    assert!((first(Align::Justify).size().x - 170.0).abs() < 0.01);
    let free = layout(Text::new("0\n000").align(Align::End));
    assert!((free.lines()[0].rect.max.x - free.size().x).abs() < 0.01);
}

#[test]
fn line_height_counts_font_sizes() {
    let layout = layout(Text::new("a\nb\nc").font_size(20.0).line_height(1.5));
    assert_eq!(layout.size().y, 90.0);
    assert_eq!(layout.lines()[2].baseline - layout.lines()[1].baseline, 30.0);
}

#[test]
fn a_large_span_makes_only_its_own_line_higher() {
    let layout = layout(Text::rich([Span::new("A").font_size(32.0), Span::new("b\nc")]));
    let heights: Vec<_> = layout.lines().iter().map(|line| line.rect.size().y).collect();
    assert_eq!(heights, [38.0, 19.0]);
}

#[test]
fn an_icon_is_as_high_as_the_font_size_and_keeps_its_shape() {
    let assets = Assets::new();
    let icon = assets.add_image(Pixels::filled(6, 2, [255; 4])).unwrap();
    let text = Text::rich([Span::new("a"), Span::icon(icon), Span::new("b")]);
    assert_eq!(text.layout(&assets).unwrap().rects(1..4)[0].size().x.round(), 48.0);
}

#[test]
fn an_ellipsis_keeps_as_much_as_fits() {
    for (most, width) in [(1, 60.0), (1, 150.0), (2, 100.0), (2, 150.0)] {
        let short = layout(Text::new(STORY).wrap(width).max_lines(most));
        assert_eq!(short.lines().len(), most as usize);
        assert_eq!(short.lines().last().unwrap().range.end, STORY.len());
        let fits = |len: &usize| {
            let text = format!("{}…", STORY[..*len].trim_end());
            layout(Text::new(text).wrap(width)).lines().len() <= most as usize
        };
        let longest = (0..STORY.len()).rfind(fits).unwrap();
        let expected = layout(Text::new(format!("{}…", STORY[..longest].trim_end())).wrap(width));
        assert_eq!(short.lines().last().unwrap().rect, expected.lines().last().unwrap().rect);
    }
    assert_eq!(layout(Text::new("ab\ncd").max_lines(1)).size(), layout(Text::new("ab…")).size());
    assert_eq!(layout(Text::new("ab").max_lines(1)), layout(Text::new("ab")));
    assert_eq!(layout(Text::new("ab\n").max_lines(1)).lines().len(), 1);
}

#[test]
fn a_click_on_a_caret_finds_its_offset() {
    for text in [STORY, "office\n\ne\u{301}té\r\nx", "שלום עולם מה נשמע היום אצלך"]
    {
        let layout = layout(Text::new(text).wrap(130.0).align(Align::Center).anchor(0.5, 0.5));
        let starts =
            text.char_indices().filter(|&(at, it)| it != '\u{301}' && !text[..at].ends_with('\r'));
        for offset in starts.map(|(offset, _)| offset).chain([text.len()]) {
            assert_eq!(layout.offset_at(layout.caret(offset).center()), offset, "{text}");
        }
        assert_eq!(layout.caret(usize::MAX), layout.caret(text.len()));
    }
    let two = layout(Text::new("ab\ncd"));
    assert_eq!([two.offset_at(vec2(900.0, -9.0)), two.offset_at(vec2(-9.0, 900.0))], [2, 3]);
}

#[test]
fn hebrew_runs_from_the_right() {
    let hebrew = layout(Text::new("שלום").wrap(100.0));
    assert!((hebrew.caret(0).min.x - 100.0).abs() < 0.01);
    assert!(hebrew.caret(2).min.x < 95.0);
    // The selection leaves the Latin letters and enters the Hebrew at its far end.
    assert_eq!(layout(Text::new("abשלום")).rects(1..4).len(), 2);
}

#[test]
fn arabic_letters_join() {
    let width = |text| layout(Text::new(text)).size().x;
    assert!(width("ببب") < width("ب") * 2.0);
}
