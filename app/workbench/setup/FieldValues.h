#pragma once

#include <QRegularExpression>
#include <QStringList>

#include <string>
#include <vector>

namespace basquin::ui {

inline std::vector<std::string> toStrings(const QStringList& list)
{
    std::vector<std::string> strings;
    for (const QString& item : list)
        strings.push_back(item.toStdString());
    return strings;
}

inline std::vector<std::string> packagesIn(const QString& text)
{
    static const QRegularExpression separators("[\\s,]+");
    return toStrings(text.split(separators, Qt::SkipEmptyParts));
}

} // namespace basquin::ui
