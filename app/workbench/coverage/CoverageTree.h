#pragma once

#include "report/CoverageReport.h"

#include <QTreeWidget>

namespace basquin::ui {

// Packages, their classes and their methods, each with the most unreached code first. A package's methods get
// their rows when it is opened, since an application may have a million.
class CoverageTree : public QTreeWidget {
public:
    CoverageTree();

    // The report must last until the next call. It opens the way to the largest gap.
    void display(const CoverageReport* report);
    // Null when there is none.
    const CoverageRow* selected() const;

private:
    void fill(QTreeWidgetItem& parent);
    void fillChildren(QTreeWidgetItem& parent);

    std::map<std::pair<int, std::string>, std::vector<const CoverageRow*>> m_rows; // by their level and owner
};

} // namespace basquin::ui
