#pragma once

#include <QStringList>

namespace basquin::ui {

// The projects, grammars and campaign folders that were opened lately and still exist, the latest first.
QStringList recentPaths();
void addRecentPath(const QString& path);

} // namespace basquin::ui
