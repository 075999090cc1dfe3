#include "shell/NavigationRail.h"

#include "widgets/Label.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QMenu>
#include <QPainter>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

constexpr int inset = 12;

class PageButton : public QAbstractButton {
public:
    explicit PageButton(const QString& title)
    {
        setText(title);
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
    }

    QSize sizeHint() const override { return {18 * fontMetrics().horizontalAdvance('0'), fontMetrics().height() + 14}; }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const QColor accent = colourOf(Tone::Accent, palette());
        const QColor ink = colourOf(Tone::Normal, palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        // Only for someone who moves the focus with the keyboard, since a ring looks much like the chosen page.
        const bool ringed = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        painter.setPen(ringed ? QPen(accent, 1, Qt::DotLine) : QPen(Qt::NoPen));
        painter.setBrush(isChecked() ? tintOf(accent, 0.14F, palette())
                                     : tintOf(ink, underMouse() ? 0.06F : 0, palette()));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const QRect line = rect().adjusted(inset, 0, -inset, 0);
        painter.setPen(isChecked() ? accent : colourOf(Tone::Muted, palette()));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, accessibleDescription());
        painter.setFont(scaledFont(1.05, isChecked() ? QFont::Bold : QFont::Normal));
        painter.setPen(isChecked() ? accent : ink);
        painter.drawText(line, Qt::AlignVCenter, text());
    }
};

} // namespace

NavigationRail::NavigationRail()
    : m_buttons(new QButtonGroup(this))
{
    setAccessibleName(tr("Pages"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 12, 9, 12);
    column->setSpacing(2);
    const auto addGroup = [column](const QString& title) {
        auto* heading = new Label(title, Tone::Muted);
        heading->setFont(scaledFont(0.85, QFont::Bold));
        heading->setContentsMargins(inset, 16, 0, 4);
        column->addWidget(heading);
    };
    addPage(Page::Start, tr("Home"), "Ctrl+0");
    addGroup(tr("PROJECT"));
    addPage(Page::Setup, tr("Set-up"), "Ctrl+1");
    addPage(Page::Grammar, tr("Grammar"), "Ctrl+2");
    addPage(Page::History, tr("Past Campaigns"), "Ctrl+3");
    addGroup(tr("CAMPAIGN"));
    addPage(Page::Overview, tr("Overview"), "Ctrl+4");
    addPage(Page::Findings, tr("Findings"), "Ctrl+5");
    addPage(Page::Routes, tr("Routes"), "Ctrl+6");
    addPage(Page::Redirects, tr("Redirects"), "Ctrl+7");
    addPage(Page::Coverage, tr("Coverage"), "Ctrl+Shift+V");
    addPage(Page::Target, tr("Target"), "Ctrl+8");
    addPage(Page::Compare, tr("Compare"), "Ctrl+9");
    addGroup(tr("DASHBOARD"));
    addPage(Page::Fleet, tr("Fleet"), "Ctrl+Shift+F");
    column->addStretch(1);
    connect(m_buttons, &QButtonGroup::idClicked, this, [this](int id) { emit chosen(static_cast<Page>(id)); });
}

void NavigationRail::addPage(Page page, const QString& title, const char* keys)
{
    auto* button = new PageButton(title);
    button->setToolTip(keys);
    m_buttons->addButton(button, static_cast<int>(page));
    layout()->addWidget(button);
}

void NavigationRail::setCurrent(Page page)
{
    m_buttons->setExclusive(false); // the tour's page has no button
    for (QAbstractButton* button : m_buttons->buttons())
        button->setChecked(m_buttons->id(button) == static_cast<int>(page));
    m_buttons->setExclusive(true);
}

void NavigationRail::setBadge(Page page, const QString& badge)
{
    QAbstractButton* button = m_buttons->button(static_cast<int>(page));
    if (button->accessibleDescription() == badge)
        return;
    button->setAccessibleDescription(badge);
    button->update();
}

void NavigationRail::addPagesTo(QMenu* menu)
{
    for (QAbstractButton* button : m_buttons->buttons())
        menu->addAction(button->text(), QKeySequence(button->toolTip()), button, &QAbstractButton::click);
}

void NavigationRail::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Active, QPalette::Base));
    painter.fillRect(width() - 1, 0, 1, height(), ruleColour(palette()));
}

} // namespace basquin::ui
