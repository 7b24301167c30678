#include "editor/forms/Glances.h"

#include "editor/forms/CurvePreview.h"
#include "editor/forms/TimingBar.h"

#include <QGridLayout>

namespace garrison {

namespace {

class CurveStrip : public Glance {
public:
    CurveStrip(const Readings* readings, bool isOfMove)
        : m_readings(readings)
        , m_isOfMove(isOfMove)
        , m_grid(new QGridLayout(this))
    {
        m_grid->setContentsMargins(14, 0, 0, 0);
        m_grid->setSpacing(3);
        for (int column = 0; column < kColumns; ++column)
            m_grid->setColumnStretch(column, 1);
    }

    void display(const Record& record, double) override
    {
        m_used = 0;
        if (m_isOfMove) {
            const auto& move = static_cast<const Move&>(record);
            add(move.when, move.name, {});
            add(move.considerations, move.name, "Spot: ");
        } else {
            const auto& rule = static_cast<const Rule&>(record);
            add(rule.considerations, rule.ability, {});
        }
        for (; m_curves.size() > m_used; m_curves.pop_back())
            delete m_curves.back();
        setVisible(m_used > 0);
    }

private:
    static constexpr int kColumns = 3;

    void add(const std::vector<Consideration>& considerations, const std::string& owner, const QString& prefix)
    {
        for (const Consideration& consideration : considerations) {
            if (m_used == m_curves.size()) {
                const auto index = static_cast<int>(m_used);
                m_grid->addWidget(m_curves.emplace_back(new CurvePreview(m_readings, true)), index / kColumns,
                                  index % kColumns);
            }
            m_curves[m_used++]->display(consideration, owner, prefix);
        }
    }

    const Readings* m_readings;
    bool m_isOfMove;
    QGridLayout* m_grid;
    std::vector<CurvePreview*> m_curves;
    std::size_t m_used = 0;
};

} // namespace

Glance* makeGlance(const PropertyTable& table, const Readings* readings, std::function<void(const RecordEdit&)> commit)
{
    if (&table == &Ability::table())
        return new TimingBar(readings, std::move(commit));
    const bool isOfMove = &table == &Move::table();
    return isOfMove || &table == &Rule::table() ? new CurveStrip(readings, isOfMove) : nullptr;
}

double secondsSpannedBy(const PropertyTable& table, const Record& record)
{
    return &table == &Ability::table() ? TimingBar::timeOf(static_cast<const Ability&>(record), TimingBar::Mark::Free)
                                       : 0;
}

} // namespace garrison
