//! The text and the JSON of each kind of error.

use runtime_abi::sanitizer::{
    Access as Direction, Call, Catalog, Finding, Location, Object, Record, Site, Space,
};

use super::access::Access;
use super::dialect::{Device, Dialect};
use super::error::Error;
use super::out_of_bounds::{OutOfBounds, distance};

fn out_of_bounds(name: &str, offset: i64, width: u64) -> OutOfBounds {
    inlined(&[], name, offset, width)
}

fn inlined(callers: &[Call], name: &str, offset: i64, width: u64) -> OutOfBounds {
    let at = |line, column| Location {
        file: "a.cu".into(),
        line,
        column,
    };
    let site = Site {
        access: Direction::Write,
        function: "_Z3puti".into(),
        location: at(9, 5),
    };
    let object = Object {
        name: name.into(),
        space: Space::Shared,
        declared: at(2, 0),
    };
    let catalog = Catalog {
        sites: [(1, site)].into(),
        objects: [(2, object)].into(),
        kernels: vec!["_Z1kv".into()],
        calls: (2..).zip(callers.iter().cloned()).collect(),
        inlined_at: (1..).zip(2..).take(callers.len()).collect(),
    };
    let record = Record {
        site: 1,
        object: 2,
        size: 256,
        offset,
        width,
        block: [1, 2, 3],
        thread: [4, 5, 6],
        ..Record::default()
    };
    let device = Device {
        name: "CUDA device 0".into(),
        dialect: Dialect::Cuda,
    };
    let access = Access::new(&record, &catalog, device, Some(3)).unwrap();
    OutOfBounds::new(&Finding::new(&record, &catalog, &[]).unwrap(), access)
}

fn report(name: &str, offset: i64, width: u64) -> Error {
    Error::OutOfBounds(out_of_bounds(name, offset, width))
}

#[test]
fn the_text_gives_every_fact() {
    let expected = "\
ERROR: DeviceSanitizer: out-of-bounds-access on shared variable 'ns::tile'
WRITE of size 4 in kernel k()
    by block (1, 2, 3), thread (4, 5, 6) on CUDA device 0
    #0 put(int) a.cu:9:5
The access, at offset 260, starts 4 bytes after the end of shared variable 'ns::tile' (256 bytes)
    declared at a.cu:2
This access has failed 3 times so far.";
    assert_eq!(report("_ZN2ns4tileE", 260, 4).to_string(), expected);
}

#[test]
fn a_frame_has_its_source_line_if_the_file_is_there() {
    let folder = testkit::scratch();
    let path = |name| folder.path().join(name).display().to_string();
    std::fs::write(
        path("a.cu"),
        b"\xef\xbb\xbfone();\r\n\tput(i);\t// \xe9\x1b\r\n",
    )
    .unwrap();
    testkit::succeed(std::process::Command::new("mkfifo").arg(path("pipe")));
    let places = [
        ("a.cu", 2),
        ("a.cu", 1),
        ("a.cu", 3),
        ("pipe", 1),
        ("gone", 1),
    ];
    let callers = places.map(|(name, line)| Call {
        function: "_Z1kv".into(),
        location: Location {
            file: path(name),
            line,
            column: 0,
        },
    });
    let report = Error::OutOfBounds(inlined(&callers, "t", 256, 4));
    let text = report.to_string().replace(&path(""), "");
    let expected = "
    #0 put(int) a.cu:9:5
    #1 k() a.cu:2
         2 | put(i); // \u{fffd}\\u{1b}
    #2 k() a.cu:1
         1 | one();
    #3 k() a.cu:3
    #4 k() pipe:1
    #5 k() gone:1
The access";
    assert!(text.contains(expected), "{text}");
    assert_eq!(report.to_json()["callers"][2]["location"]["line"], 3);
}

#[test]
fn a_long_name_loses_its_template_arguments() {
    let long = "pair<int, int>, ".repeat(20);
    for (name, short) in [
        (format!("my_operator<{long}>::f"), "my_operator<...>::f"),
        ("f<int>(int)".to_owned(), "f<int>(int)"),
        (
            format!("a::b<{long}>::c(d<{long}>&)"),
            "a::b<...>::c(d<...>&)",
        ),
        (
            format!("a<{long}>::operator<<(int)"),
            "a<...>::operator<<(int)",
        ),
        (format!("a<{long}>::operator->()"), "a<...>::operator->()"),
    ] {
        assert_eq!(super::frame::name(&name), short);
    }
}

#[test]
fn sycl_has_its_own_words_in_text_but_not_in_json() {
    for (space, words) in [
        (Space::Shared, "work-group local"),
        (Space::Local, "private"),
    ] {
        let mut error = out_of_bounds("t", 256, 4);
        error.variable.space = space;
        let json = Error::OutOfBounds(error.clone()).to_json();
        error.access.device.dialect = Dialect::Sycl;
        let report = Error::OutOfBounds(error);
        let text = report.to_string();
        assert_eq!(text.matches(&format!(" {words} variable 't'")).count(), 2);
        assert!(text.contains("by work-group (1, 2, 3), work-item (4, 5, 6) on"));
        assert_eq!(report.to_json(), json);
    }
}

#[test]
fn distances_hold_at_the_edges() {
    for (offset, width, expected) in [
        (-1, 4, "starts 1 byte before"),
        (256, 4, "starts 0 bytes after the end of"),
        (252, 16, "runs 12 bytes past the end of"),
        (i64::MIN, 1, "starts 9223372036854775808 bytes before"),
        (
            0,
            u64::MAX,
            "runs 18446744073709551359 bytes past the end of",
        ),
    ] {
        assert_eq!(distance(offset, width, 256), expected);
    }
}

#[test]
fn a_name_cannot_break_a_line() {
    let report = report("a\n\"b", 256, 4);
    assert!(report.to_string().contains("'a\\n\"b'"));
    assert!(report.to_json().to_string().contains(r#""name":"a\n\"b""#));
}
