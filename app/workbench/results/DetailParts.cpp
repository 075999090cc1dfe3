#include "results/DetailParts.h"

#include "model/Metric.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeView>

namespace basquin::ui {

Label* makeDetailTitle()
{
    Label* title = makeHeading({});
    title->setWordWrap(true);
    title->setIndent(4); // in line with the text below
    title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // a long word must not widen the window
    return title;
}

void layOutDetail(QWidget& card, QWidget* title, const QList<QPushButton*>& buttons, QWidget* body)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(title, 1);
    for (QPushButton* button : buttons)
        row->addWidget(button, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(&card);
    layout->setContentsMargins(10, 10, 10, 10);
    layout->addLayout(row);
    layout->addWidget(body, 1);
}

void addEvidenceTab(QTabWidget& tabs, QWidget* page, const QString& title)
{
    auto* ground = new QWidget; // a tab's own is too pale in the dark
    ground->setBackgroundRole(QPalette::Base);
    ground->setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(ground);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->addWidget(page);
    tabs.addTab(ground, title);
}

void offerLine(QPushButton& button, int line)
{
    button.setAccessibleName(QObject::tr("Go to line"));
    button.setText(QObject::tr("Go to Grammar &Line %1").arg(line));
    button.setHidden(line <= 0);
}

void showMetricColumns(QTreeView& table, int first, const std::vector<size_t>& shown)
{
    for (size_t i = 0; i < metricTable.size(); ++i)
        table.setColumnHidden(first + static_cast<int>(i), std::ranges::count(shown, i) == 0);
}

QList<Paragraph> paragraphsOf(const RequestTimeline& timeline)
{
    constexpr int maxOwnFrames = 3;
    using Style = Paragraph::Style;
    QList<Paragraph> paragraphs;
    for (const TimelineLine& line : linesOf(timeline)) {
        if (!line.stack) {
            paragraphs.append({oneLine(line.text), Style::Prose, Tone::Muted});
            continue;
        }
        paragraphs.append({qt(line.figures + ", from " + line.start), Style::Prose, Tone::Normal, qt(line.what)});
        paragraphs.append({"  " + oneLine(line.text, 400), Style::Code});
        int own = 0;
        for (const std::string& frame : *line.stack) {
            if (frame.starts_with(ownFrameMark) && ++own <= maxOwnFrames)
                paragraphs.append({"  ▸ " + oneLine(frame.substr(ownFrameMark.size())), Style::Code, Tone::Accent});
        }
        if (own == 0 && !line.frame.empty())
            paragraphs.append({"    " + oneLine(line.frame), Style::Code, Tone::Muted});
    }
    return paragraphs;
}

} // namespace basquin::ui
