#include "editor/Leads.h"

#include "results/Cells.h"
#include "widgets/PlainText.h"

#include <QEvent>
#include <QHeaderView>
#include <QScrollBar>
#include <QShortcut>
#include <QTreeWidget>

namespace basquin::ui {
namespace {

QString titleOf(Lead::Kind kind)
{
    static const QStringList titles{
        Leads::tr("Lines that get nowhere"),      Leads::tr("Parameters that the code reads"),
        Leads::tr("Headers that the code reads"), Leads::tr("Inputs that reached new code"),
        Leads::tr("Classes never reached"),       Leads::tr("Methods never reached")};
    return titles.at(static_cast<int>(kind));
}

QStringList cellsOf(const Lead& lead)
{
    if (lead.kind == Lead::Kind::Flag)
        return {oneLine(lead.text), Leads::tr("line %1").arg(lead.number)};
    if (lead.kind == Lead::Kind::Lines)
        return {oneLine(lead.route), Leads::tr("Add")};
    if (lead.canBeAdded())
        return {oneLine(lead.text) + " · " + oneLine(lead.route), Leads::tr("Add")};
    // The package says least, and there is little room.
    return {oneLine(lead.text).section('.', lead.kind == Lead::Kind::Class ? -1 : -2), numberText(lead.number)};
}

QString tipOf(const Lead& lead)
{
    if (lead.kind == Lead::Kind::Class || lead.kind == Lead::Kind::Method)
        return Leads::tr("%1\n%2 instructions").arg(qt(lead.text), numberText(lead.number));
    return qt(lead.kind == Lead::Kind::Lines ? lead.text : lead.text + "\n" + lead.route);
}

} // namespace

Leads::Leads()
    : m_tree(new QTreeWidget)
{
    m_none->setAlignment(Qt::AlignCenter);
    m_none->setContentsMargins(12, 0, 12, 0);
    m_tree->setAccessibleName(tr("Leads"));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setRootIsDecorated(false);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->resizeSection(1, 8 * fontMetrics().horizontalAdvance('0'));
    addWidget(m_none);
    addWidget(m_tree);
    connect(m_tree, &QTreeWidget::itemClicked, this,
            [this](const QTreeWidgetItem* item, int column) { follow(*item, column == 1); });
    new QShortcut(
        Qt::Key_Return, m_tree,
        [this] {
            if (m_tree->currentItem())
                follow(*m_tree->currentItem(), true);
        },
        Qt::WidgetShortcut);
}

void Leads::display(std::vector<Lead> leads, const QString& whyNone)
{
    m_none->setText(whyNone);
    setCurrentIndex(leads.empty() ? 0 : 1);
    if (leads == m_leads)
        return;
    m_leads = std::move(leads);
    rebuild();
}

void Leads::changeEvent(QEvent* event)
{
    QStackedWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

void Leads::rebuild()
{
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    for (size_t i = 0; i < m_leads.size(); ++i) {
        const Lead& lead = m_leads[i];
        if (i == 0 || lead.kind != m_leads[i - 1].kind) {
            auto* group = new QTreeWidgetItem(m_tree, {titleOf(lead.kind)});
            group->setFont(0, scaledFont(1, QFont::Bold));
            group->setSizeHint(0, {0, 2 * fontMetrics().height()});
            group->setFirstColumnSpanned(true);
            group->setFlags(Qt::ItemIsEnabled);
        }
        auto* item = new QTreeWidgetItem(m_tree, cellsOf(lead));
        item->setData(0, Qt::UserRole, static_cast<int>(i));
        item->setSizeHint(0, {0, fontMetrics().height() + 6});
        item->setToolTip(0, plainToolTip(tipOf(lead)));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, colourOf(lead.canBeAdded() ? Tone::Accent : Tone::Muted, palette()));
        item->setFont(1, scaledFont(1, lead.canBeAdded() ? QFont::Bold : QFont::Normal));
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

void Leads::follow(const QTreeWidgetItem& item, bool adds)
{
    if (item.isFirstColumnSpanned()) // a title
        return;
    const Lead lead = m_leads.at(item.data(0, Qt::UserRole).toUInt());
    if (lead.kind == Lead::Kind::Flag)
        emit lineChosen(static_cast<int>(lead.number));
    else if (adds && lead.canBeAdded())
        emit addWanted(lead);
}

} // namespace basquin::ui
