#pragma once

#include "target/TargetSettings.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace basquin::ui {

class Label;

// What to test: the demo, a WAR that we launch, or a server that is running.
class TargetForm : public QWidget {
    Q_OBJECT

public:
    enum class Source { Demo, War, Url };

    TargetForm();

    Source source() const;
    void setDemoFixed(bool fixed);
    // The problem says what is still to fill in.
    Result<TargetSettings> settings() const;
    void setSettings(const TargetSettings& target);

signals:
    void changed();
    // By the user.
    void sourceChosen(basquin::ui::TargetForm::Source source);

private:
    QWidget* makeDemoFields();
    QWidget* makeWarFields();
    QWidget* makeUrlFields();
    Result<TargetSettings> warSettings() const;
    TargetSettings urlSettings() const;

    TargetSettings m_given; // for what has no field
    QComboBox* m_source;
    QCheckBox* m_fixed;
    QLineEdit* m_application;
    QLineEdit* m_context;
    QLineEdit* m_includes;
    QLineEdit* m_jvmOptions;
    QLineEdit* m_classPath;
    QPlainTextEdit* m_environment;
    QLineEdit* m_url;
    QLineEdit* m_caFile;
};

} // namespace basquin::ui
