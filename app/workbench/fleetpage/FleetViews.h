#pragma once

#include "common/Json.h"
#include "widgets/RowsModel.h"
#include "widgets/StyledText.h"

// A dashboard's replies as tables and text. Each throws Json::exception for a reply of another shape.
namespace basquin::ui {

QList<Column> fleetColumns();
std::vector<Row> fleetRows(const Json& campaigns);
QList<Column> fleetFindingColumns();
std::vector<Row> fleetFindingRows(const Json& campaign);
QList<Paragraph> figuresOf(const Json& campaign);
// Empty when the campaign has no such finding.
QList<Paragraph> accountOf(const Json& campaign, const std::string& findingId);

} // namespace basquin::ui
