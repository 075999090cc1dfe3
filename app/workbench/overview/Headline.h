#pragma once

#include "store/Summary.h"
#include "widgets/Card.h"

class QBoxLayout;

namespace basquin::ui {

class CoverageBar;
class Label;

// A campaign's main figures, over its coverage bar.
class Headline : public Card {
public:
    Headline();

    void display(const Summary& summary, int findings, int failing);

private:
    struct Figure {
        Label* value = nullptr;
        Label* note = nullptr;

        // No value shows as a dash, never as zero.
        void set(const std::optional<std::string>& text, const QString& noteText) const;
    };

    static Figure addFigure(QBoxLayout* row, const QString& name, int stretch);
    void displayCoverage(const Summary& summary);

    Figure m_coverage;
    Figure m_findings;
    Figure m_requests;
    Figure m_latency;
    Figure m_elapsed;
    CoverageBar* m_bar;
    Label* m_whyUnmeasured;
};

} // namespace basquin::ui
