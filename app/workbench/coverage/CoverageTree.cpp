#include "coverage/CoverageTree.h"

#include "results/Cells.h"
#include "widgets/PlainText.h"

#include <QHeaderView>

namespace basquin::ui {

namespace {

enum Level { Packages, Classes, Methods };

class CoverageItem : public QTreeWidgetItem {
public:
    CoverageItem(const CoverageRow& shown, int itsLevel)
        : row(shown)
        , level(itsLevel)
    {
        const bool inOwner = level != Packages && row.name.starts_with(row.owner + ".");
        setText(0, oneLine(inOwner ? row.name.substr(row.owner.size() + 1) : row.name));
        setToolTip(0, plainToolTip(qt(row.name)));
        setText(1, numberText(row.missed));
        setText(2, shareText(row.covered, row.covered + row.missed));
        for (const int column : {1, 2})
            setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }

    QVariant data(int column, int role) const override
    {
        if (role == Qt::SizeHintRole && treeWidget())
            return QSize(0, treeWidget()->fontMetrics().height() + 8);
        if (role == Qt::ForegroundRole && column == 2 && treeWidget())
            return colourOf(row.covered == 0      ? Tone::Error
                                : row.missed == 0 ? Tone::Good
                                                  : Tone::Normal,
                            treeWidget()->palette());
        return QTreeWidgetItem::data(column, role);
    }

    const CoverageRow& row;
    const int level;
};

} // namespace

CoverageTree::CoverageTree()
{
    setAccessibleName(tr("Covered code"));
    setHeaderLabels({tr("Package, class, method"), tr("Unreached"), tr("Reached")});
    headerItem()->setToolTip(1, tr("Bytecode instructions that never ran."));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(14);
    setTextElideMode(Qt::ElideLeft); // the end of a name says most
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const int column : {1, 2}) {
        header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) { fillChildren(*item); });
}

void CoverageTree::display(const CoverageReport* report)
{
    clear();
    m_rows.clear();
    if (!report)
        return;
    for (const auto& [level, rows] :
         {std::pair(Packages, &report->packages), {Classes, &report->classes}, {Methods, &report->methods}}) {
        for (const CoverageRow& row : *rows)
            m_rows[{level, level == Packages ? "" : row.owner}].push_back(&row);
    }
    QTreeWidgetItem* item = invisibleRootItem();
    fill(*item);
    fillChildren(*item);
    while (item->childCount() > 0) {
        item = item->child(0);
        fillChildren(*item);
        item->setExpanded(true);
    }
    setCurrentItem(item == invisibleRootItem() ? nullptr : item);
}

const CoverageRow* CoverageTree::selected() const
{
    const auto* item = dynamic_cast<const CoverageItem*>(currentItem());
    return item ? &item->row : nullptr;
}

// So that each shows that it can be opened.
void CoverageTree::fillChildren(QTreeWidgetItem& parent)
{
    for (int child = 0; child < parent.childCount(); ++child)
        fill(*parent.child(child));
}

void CoverageTree::fill(QTreeWidgetItem& parent)
{
    const auto* owner = dynamic_cast<const CoverageItem*>(&parent);
    const int level = owner ? owner->level + 1 : Packages;
    if (parent.childCount() > 0 || level > Methods)
        return;
    auto& rows = m_rows[{level, owner ? owner->row.name : ""}];
    std::ranges::stable_sort(rows, std::greater(), &CoverageRow::missed);
    QList<QTreeWidgetItem*> items;
    for (const CoverageRow* row : rows)
        items << new CoverageItem(*row, level);
    parent.addChildren(items);
}

} // namespace basquin::ui
