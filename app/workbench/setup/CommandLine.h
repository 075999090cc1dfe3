#pragma once

#include "campaign/Campaign.h"

#include <QString>

namespace basquin::ui {

QString shellQuoted(const QString& word);
// The command, on two lines, that runs the same campaign from the same working folder. It holds no value of
// ${env:NAME}.
QString commandFor(const CampaignSettings& settings, const QString& grammarPath);
QString commandForProject(const CampaignSettings& settings, const QString& projectPath);

} // namespace basquin::ui
