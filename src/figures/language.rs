//! The language that a figure speaks. A page's figures can differ, so JavaScript sets it before each call.

use std::cell::RefCell;

use mixscope::Message;

type Catalogue = Box<dyn Fn(&str) -> Option<String>>;

thread_local! {
    static CATALOGUE: RefCell<Option<Catalogue>> = const { RefCell::new(None) };
}

/// The catalogue gives the translation for a key, if it has one.
pub fn speak(catalogue: Catalogue) {
    CATALOGUE.set(Some(catalogue));
}

pub fn said(message: Message) -> String {
    CATALOGUE.with_borrow(|catalogue| message.said(&|key| catalogue.as_ref()?(key)))
}
