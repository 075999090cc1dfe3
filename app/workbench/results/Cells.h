#pragma once

#include "model/Fault.h"
#include "model/Summary.h"
#include "widgets/OrderedModel.h"
#include "widgets/Scale.h"

namespace basquin::ui {

// A target's or a grammar's text on one line, with its control characters spelled out.
QString oneLine(std::string_view text, size_t maxBytes = 1000);
QString numberText(int64_t number);
// "12.5%", and never "0.0%" for something that did happen.
QString shareText(int64_t part, int64_t whole);
QString localTimeText(std::string_view isoTime);

Scale::Unit scaleOf(Unit unit);

Cell textCell(std::string_view text);
// No amount shows as a dash, never as zero.
Cell amountCell(std::optional<double> amount, Scale::Unit unit = Scale::Unit::Count);
// In the tone, unless it is zero.
Cell alarmCell(int64_t count, Tone tone);

// Responses with a 5xx status, and requests with no whole response.
int64_t errorsIn(const Counts& statuses, const Counts& failures);
Tone toneOf(Gravity gravity);
// A shape and a word, in its tone unless it is dimmed.
Cell gravityCell(Kind kind, bool dimmed);
// With the method first, since a narrow column would show only the exception, which many causes share.
QString causeForColumn(const Finding& finding);

} // namespace basquin::ui
