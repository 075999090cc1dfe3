#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace basquin::ui {

enum class MessageStyle : uint8_t { Plain, Strong, Name, Tag, Value, Comment };

// A style for each byte of an HTTP message: its head, then a body of markup, JSON or a form. One pass, whatever the
// length of its lines.
std::vector<MessageStyle> stylesOf(std::string_view message, size_t bodyStart);

} // namespace basquin::ui
