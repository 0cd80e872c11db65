//! A bad access whose record names what its image's tables do not hold.

use std::fmt;

use serde_json::Value;

use super::access::Access;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Damaged {
    /// The device's name.
    pub device: String,
    /// The address of the image's state there.
    pub state: u64,
    pub slot: usize,
}

impl Damaged {
    pub fn title(&self) -> String {
        "a damaged record".into()
    }

    /// It has the keys of any bad access, so that a reader needs no second case.
    pub fn to_json(&self) -> Value {
        let mut fields = Access::no_json();
        (fields["damaged"], fields["device"]) = (true.into(), self.device.clone().into());
        (fields["offset"], fields["variable"]) = (Value::Null, Value::Null);
        fields
    }
}

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "on {}, whose record or tables are damaged; an unchecked write may have overwritten them",
            self.device
        )
    }
}
