#pragma once

namespace basquin::ui {

// In the rail's order, which has no place for the tour's.
// From Overview to Compare they are the sections of the results page, in its order.
enum class Page {
    Start,
    Setup,
    Grammar,
    History,
    Overview,
    Findings,
    Routes,
    Redirects,
    Coverage,
    Target,
    Compare,
    Fleet,
    Tour
};

} // namespace basquin::ui
