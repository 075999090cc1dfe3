#pragma once

namespace basquin::ui {

// In the rail's order. From Overview to Compare they are the sections of the results page, in its order.
enum class Page { Start, Setup, Grammar, History, Overview, Findings, Routes, Redirects, Target, Compare, Fleet };

} // namespace basquin::ui
