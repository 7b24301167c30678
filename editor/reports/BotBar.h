#pragma once

#include "core/analysis/playtest/Playtest.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace garrison {

class Document;

/// The other version of the layout in a comparison.
struct Baseline {
    std::string title;
    /// For any thread.
    std::function<Result<std::shared_ptr<const World>>(const Progress&)> build;
};

/// What the designer says of a playtest: its seeds, the bot, and what to compare with.
class BotBar : public QWidget {
    Q_OBJECT

public:
    BotBar(Document& document, QWidget* run, QWidget* watch);

    PlaytestOptions options() const;
    int firstSeed() const;
    int lastSeed() const;
    bool asksToCompare() const;
    /// `earlier` is the world of the last playtest before the layout became as it is now, or null.
    std::optional<Baseline> baseline(const std::shared_ptr<const World>& earlier) const;

signals:
    /// options() has.
    void changed();

private:
    enum class Against { Nothing, Earlier, Saved, Variant, File, Ask };

    void listBaselines();
    void chooseBaseline();

    Document& m_document;
    PlaytestOptions m_options;
    QString m_otherFile;
    QSpinBox* m_first;
    QSpinBox* m_last;
    QComboBox* m_skill;
    QComboBox* m_style;
    QComboBox* m_against;
    QSpinBox* m_players;
    QCheckBox* m_rests;
};

} // namespace garrison
