//! What the bytes of a device image say.

use object::{Architecture, Object, ObjectSection, ObjectSymbol};
use runtime_abi::sanitizer::{
    CATALOG_SYMBOL, HeapState, Plain, SIGNATURES_SYMBOL, STATE_SYMBOL, State,
};

#[derive(Default)]
pub struct ImageFacts<'a> {
    pub is_sanitized: bool,
    pub is_for_host: bool,
    /// The size of its state variable, if it is sanitized.
    pub state_size: usize,
    /// Empty if it cannot be found, as in bitcode.
    pub catalog: &'a [u8],
}

pub fn examine(image: &[u8]) -> ImageFacts<'_> {
    let Ok(file) = object::File::parse(image) else {
        let has = |symbol: &str| memchr::memmem::find(image, symbol.as_bytes()).is_some();
        let is_sanitized = has(STATE_SYMBOL);
        return ImageFacts {
            is_sanitized,
            state_size: if has(SIGNATURES_SYMBOL) {
                HeapState::SIZE
            } else {
                State::SIZE
            },
            ..ImageFacts::default()
        };
    };
    let symbol = |name| {
        file.dynamic_symbols()
            .chain(file.symbols())
            .find(|symbol| symbol.name() == Ok(name))
    };
    let catalog = symbol(CATALOG_SYMBOL).and_then(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        section.data_range(symbol.address(), symbol.size()).ok()?
    });
    ImageFacts {
        is_sanitized: symbol(STATE_SYMBOL).is_some(),
        state_size: symbol(STATE_SYMBOL).map_or(0, |state| state.size() as usize),
        is_for_host: matches!(
            file.architecture(),
            Architecture::X86_64 | Architecture::Aarch64
        ),
        catalog: catalog.unwrap_or_default(),
    }
}
