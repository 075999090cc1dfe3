#pragma once

#include "model/Fault.h"
#include "model/Summary.h"
#include "widgets/Card.h"

class QBoxLayout;
class QPushButton;

namespace basquin::ui {

class CoverageBar;
class Label;

// The main figures of a campaign's mode, over its coverage bar.
class Headline : public Card {
    Q_OBJECT

public:
    Headline();

    void display(const Summary& summary, const std::vector<Fault>& faults);

signals:
    void loadTestWanted();

private:
    struct Figure {
        QWidget* box = nullptr;
        Label* value = nullptr;
        Label* note = nullptr;

        // No value shows as a dash, never as zero.
        void set(const QString& text, const QString& noteText, Tone tone = Tone::Normal) const;
    };

    static Figure addFigure(QBoxLayout* row, const QString& name, int stretch);
    void displayCoverage(const Summary& summary);
    void displayFaults(const std::vector<Fault>& faults);
    void displayLoad(const Summary& summary, const QString& rate);

    Figure m_coverage;
    Figure m_throughput;
    Figure m_faults;
    Figure m_requests;
    Figure m_latency;
    Figure m_errors;
    Figure m_refused;
    Figure m_corpus;
    Figure m_elapsed;
    Label* m_barName;
    CoverageBar* m_bar;
    Label* m_whyUnmeasured;
    QPushButton* m_loadTest;
    QWidget* m_footer = new QWidget;
};

} // namespace basquin::ui
