#pragma once

#include "project/Setting.h"

class QWidget;

namespace basquin::ui {

// The widget that suits a setting's type.
struct SettingField {
    QWidget* widget = nullptr;
    std::function<void(const Json&)> display;
    std::function<Result<Json>()> read;
};

// `changed` is also called when a value is displayed.
SettingField makeSettingField(const Setting& setting, const std::function<void()>& changed);

} // namespace basquin::ui
