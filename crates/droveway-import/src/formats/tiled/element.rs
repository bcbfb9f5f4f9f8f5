//! XML as a tree of elements that know their lines.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Error, quoted};
use crate::limits::{MOST_DEPTH, too_deep};

#[derive(Default)]
pub(super) struct Element {
    pub(super) tag: String,
    pub(super) children: Vec<Element>,
    /// The text directly inside it, without entities, which no number has.
    pub(super) content: String,
    /// The names and values of its attributes in one piece, and where each of those starts, turns to its value and ends.
    /// A string for each would take most of the time of parsing.
    words: String,
    attributes: Vec<[usize; 3]>,
    line: usize,
}

impl Element {
    /// The root of a document.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut line, mut counted) = (Vec::<Self>::new(), 1, 0);
        loop {
            let position = (reader.buffer_position() as usize).min(text.len());
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..position]).count();
            counted = position;
            let fault =
                |cause| Error::malformed(format!("not readable as XML: {cause}")).at_line(line);
            match reader.read_event().map_err(|error| fault(error.to_string()))? {
                Event::Start(_) if open.len() == MOST_DEPTH => {
                    return Err(too_deep().at_line(line));
                }
                Event::Start(start) => {
                    open.push(Self::new(&start, line).map_err(|error| fault(error.to_string()))?);
                }
                Event::End(_) => {
                    // The reader refuses an end that has no start.
                    let closed = open.pop().unwrap_or_default();
                    let Some(parent) = open.last_mut() else { return Ok(closed) };
                    // Most parents have one child, and a list would start with room for four.
                    parent.children.reserve_exact(usize::from(parent.children.is_empty()));
                    parent.children.push(closed);
                }
                Event::Text(text) => Self::append(&mut open, text.into_inner()),
                Event::CData(text) => Self::append(&mut open, text.into_inner()),
                Event::Eof => return Err(fault("the file is cut short".to_owned())),
                _ => {}
            }
        }
    }

    fn new(start: &BytesStart, line: usize) -> Result<Self, quick_xml::Error> {
        let (mut words, mut attributes) =
            (String::with_capacity(start.attributes_raw().len()), Vec::new());
        for attribute in start.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0)?;
            let first = words.len();
            words.extend([attribute.key.0, &value]);
            attributes.push([first, words.len() - value.len(), words.len()]);
        }
        Ok(Self { tag: start.name().0.to_owned(), words, attributes, line, ..Self::default() })
    }

    fn append(open: &mut [Self], text: Cow<'_, str>) {
        if let Some(element) = open.last_mut().filter(|_| !text.trim().is_empty()) {
            element.content += &text;
        }
    }

    pub(super) fn named(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn each<T>(
        &self,
        tag: &'static str,
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.named(tag).map(read).collect()
    }

    pub(super) fn first<T>(
        &self,
        tag: &'static str,
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.named(tag).next().map(read).transpose()
    }

    pub(super) fn optional(&self, name: &str) -> Option<String> {
        self.attribute(name).map(str::to_owned)
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        let found = self
            .attributes
            .iter()
            .find(|&&[start, turn, _]| self.words.as_bytes()[start..turn] == *name.as_bytes());
        found.map(|&[_, turn, end]| &self.words[turn..end])
    }

    /// Empty if it is absent.
    pub(super) fn text(&self, name: &str) -> String {
        self.optional(name).unwrap_or_default()
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<f64>, Error> {
        self.value(name, "a finite number", finite)
    }

    /// 0 if it is absent.
    pub(super) fn length(&self, name: &str) -> Result<f64, Error> {
        self.number(name).map(Option::unwrap_or_default)
    }

    /// 0 if it is absent.
    pub(super) fn whole<T: FromStr + Default>(&self, name: &str) -> Result<T, Error> {
        // Scripts write 4 as `4.0`.
        let read =
            |text: &str| text.parse().ok().or_else(|| finite(text)?.to_string().parse().ok());
        self.value(name, "a whole number in its range", read).map(Option::unwrap_or_default)
    }

    fn value<T>(
        &self,
        name: &str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let fault = |text| {
            self.fault(format!("the {name} of <{}> is {}, not {expected}", self.tag, quoted(text)))
        };
        self.attribute(name).map(|text| read(text).ok_or_else(|| fault(text))).transpose()
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> Error {
        Error::malformed(message).at_line(self.line)
    }
}

pub(super) fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
