//! Formats values for the panels.

/// Formats a number of ticks as minutes and seconds, such as `1:05.3`.
pub fn clock(ticks: u32, tick_rate: u32) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(tick_rate);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
