//! Reading by words, with `Scanner` and with `Reader`.

use std::io::{self, Read};

use grid_core::{Reader, Scanner, Size};
use proptest::prelude::*;

/// Hands over a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

proptest! {
    #[test]
    fn words_and_their_lines_do_not_depend_on_how_they_arrive(
        text in "[ab판` \t\r\n]{0,40}",
        step in 1..50usize,
    ) {
        let mut input = Scanner::new("in", Trickle(text.as_bytes(), step));
        for (line, number) in text.split('\n').zip(1..) {
            for word in line.split_ascii_whitespace() {
                prop_assert_eq!(input.word().unwrap(), word);
                prop_assert_eq!(input.error("here").to_string(), format!("in:{number}: here"));
            }
        }
        let last = text.lines().count().max(1);
        let error = input.word().unwrap_err().to_string();
        prop_assert_eq!(error, format!("in:{last}: the input ends too soon"));

        let mut input = Scanner::new("in", Trickle(text.as_bytes(), step));
        for (line, number) in text.lines().zip(1..) {
            prop_assert_eq!(input.line().unwrap(), line);
            prop_assert_eq!(input.error("here").to_string(), format!("in:{number}: here"));
        }
        prop_assert!(input.line().is_err());
    }
}

#[test]
fn a_line_after_a_word_does_not_depend_on_how_it_arrives() {
    for step in 1..12 {
        let mut input = Scanner::new("in", Trickle(b"1 \r\n a b\n2  c d \n", step));
        assert_eq!(input.word().unwrap(), "1");
        assert_eq!(input.line().unwrap(), " a b");
        assert_eq!(input.word().unwrap(), "2");
        assert_eq!(input.line().unwrap(), "c d ");
    }
}

#[test]
fn a_scanner_waits_for_no_more_than_the_line_that_it_needs() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the other side is waiting too");
        }
    }
    let mut input = Scanner::new("judge", Trickle(b"2\n10 11\nyes\n", 1).chain(Silent));
    assert_eq!(input.vec::<u8>(3).unwrap(), [2, 10, 11]);
    assert_eq!(input.line().unwrap(), "yes");
}

#[test]
fn a_scanner_refuses_bad_input_with_its_cause() {
    let error = |bytes: &[u8], size| {
        let mut input = Scanner::new("in", bytes);
        let outcome = input.read::<u8>().and_then(|_| input.char_grid(size));
        outcome.unwrap_err().to_string()
    };
    let square = Size::new(2, 2);
    assert_eq!(error(b"256", square), r#"in:1: expected u8, found "256""#);
    assert_eq!(error(b"\x1b[2J", square), r#"in:1: expected u8, found "\u{1b}[2J""#);
    assert!(error(&[b'9'; 999], square).len() < 80);
    assert_eq!(error(b"1\n..\n.\n", square), r#"in:3: expected a row of length 2, found ".""#);
    assert_eq!(error(b"1 \xFF", square), "in:1: what follows is not UTF-8");
    assert_eq!(error(b"1 ..", Size::new(usize::MAX, 2)), "in:1: the input ends too soon");
}

#[test]
fn a_scanner_skips_a_byte_order_mark() {
    for step in 1..6 {
        let mut input = Scanner::new("in", Trickle("\u{feff}-12\r\n7".as_bytes(), step));
        assert_eq!(input.vec::<i32>(2).unwrap(), [-12, 7]);
    }
}

#[test]
fn backticks_may_be_a_word() {
    let mut reader = Reader::new("in", "```\na```".as_bytes());
    assert_eq!([reader.word("one").unwrap(), reader.word("two").unwrap()], ["```", "a```"]);
}

#[test]
fn a_lone_fence_beside_integers_is_still_skipped() {
    for text in ["```\n1 2", "```text\n1\n2\n", "1 2\n```", "1 2```", "```1\n```\n```\n2"] {
        let mut reader = Reader::new("in", text.as_bytes());
        assert_eq!(reader.integer("one", 1..=1), Ok(1), "{text:?}");
        assert_eq!(reader.integer("two", 2..=2), Ok(2), "{text:?}");
        assert_eq!(reader.finish(), Ok(()), "{text:?}");
    }
}
