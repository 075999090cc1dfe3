#pragma once

#include "trial/Trial.h"
#include "widgets/StyledText.h"

// What a trial came to, in words.
namespace basquin::ui {

struct Remark {
    QString text;
    Tone tone = Tone::Normal;
};

// A few words on one row; empty when there is nothing to remark on.
Remark remarkOn(const TrialRow& row);
Remark verdictOn(const Trial& trial);
// The row that its author should look at first.
size_t mostTellingRow(const Trial& trial);
QList<Paragraph> costOf(const TrialRow& row, const Trial& trial);
// Where it went, what it captured, its cookies and its cost.
QList<Paragraph> accountOf(const TrialRow& row, const Trial& trial);

} // namespace basquin::ui
