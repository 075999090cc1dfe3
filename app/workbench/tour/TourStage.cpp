#include "tour/TourStage.h"

#include "widgets/PageView.h"
#include "widgets/Panel.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

namespace {

// By their longest common subsequence.
QList<Paragraph> differenceOf(const QStringList& before, const QStringList& after)
{
    QList<QList<int>> common(before.size() + 1, QList<int>(after.size() + 1));
    for (qsizetype i = before.size() - 1; i >= 0; --i) {
        for (qsizetype j = after.size() - 1; j >= 0; --j)
            common[i][j] =
                before[i] == after[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    }
    QList<Paragraph> lines;
    for (qsizetype i = 0, j = 0; i < before.size() || j < after.size();) {
        if (i < before.size() && j < after.size() && before[i] == after[j]) {
            lines.append({"  " + before[i++], Paragraph::Style::Code, Tone::Muted});
            ++j;
        } else if (j == after.size() || (i < before.size() && common[i + 1][j] >= common[i][j + 1])) {
            lines.append({"- " + before[i++], Paragraph::Style::StrongCode, Tone::Error});
        } else {
            lines.append({"+ " + after[j++], Paragraph::Style::StrongCode, Tone::Good});
        }
    }
    return lines;
}

} // namespace

TourStage::TourStage()
    : m_shop(new PageView(tr("The shop")))
    , m_diff(new StyledText(tr("The fix")))
    , m_diffPanel(new ui::Panel({}, m_diff))
{
    m_shop->setFont(scaledFont(1.2));
    m_diff->setLineWrapMode(QTextEdit::NoWrap);
    addWidget(makeCard(m_shop));
    addWidget(m_diffPanel);
}

void TourStage::showShop(const std::string& html)
{
    m_shop->setPage(html);
    setCurrentIndex(0);
}

void TourStage::showDiff(const QString& title, const QString& before, const QString& after)
{
    const auto linesOfClass = [](const QString& text) {
        return text.mid(std::max<qsizetype>(text.indexOf("/**"), 0)).trimmed().split('\n');
    };
    m_diffPanel->setTitle(title);
    m_diff->setParagraphs(differenceOf(linesOfClass(before), linesOfClass(after)));
    setCurrentIndex(1);
}

} // namespace basquin::ui
