#include "editor/forms/Summaries.h"

#include "core/layout/EnemyType.h"
#include "viewport/QtTypes.h"

#include <QStringList>

namespace garrison {

namespace {

template <typename Enum>
QString wordsFor(Enum value)
{
    return toQString(nameOf(value)).replace('_', ' ');
}

QString subjectOf(const Consideration& consideration)
{
    const bool isNamed = consideration.input == Measure::Variable && !consideration.name.empty();
    return isNamed ? toQString(consideration.name) : wordsFor(consideration.input);
}

QString inputsOf(const std::vector<Consideration>& considerations)
{
    QStringList inputs;
    for (const Consideration& each : considerations)
        inputs << subjectOf(each);
    inputs.removeDuplicates();
    return inputs.empty() ? QString() : "by " + inputs.join(", ");
}

QString nameOrLack(const std::string& name)
{
    return name.empty() ? "unnamed" : toQString(name);
}

QString weightOf(double weight)
{
    return weight == 1 ? QString() : QString("×%1").arg(weight);
}

QStringList partsOf(const Ability& ability)
{
    const QString amount = ability.kind == AbilityKind::Custom ? QString() : QString(" %1").arg(ability.amount);
    return {nameOrLack(ability.name), wordsFor(ability.kind) + amount,
            ability.next.empty() ? QString() : "then " + toQString(ability.next)};
}

QStringList partsOf(const Rule& rule)
{
    return {nameOrLack(rule.ability), weightOf(rule.weight), inputsOf(rule.considerations)};
}

QStringList partsOf(const Move& move)
{
    const QString spots = wordsFor(move.spots) + QString(", %1 to %2 m").arg(move.nearest).arg(move.farthest);
    return {nameOrLack(move.name), weightOf(move.weight), spots, inputsOf(move.when)};
}

QStringList partsOf(const Consideration& consideration)
{
    return {subjectOf(consideration), QString("%1 to %2").arg(consideration.from).arg(consideration.to),
            wordsFor(consideration.curve)};
}

/// Empty for a record of any other table.
template <typename... Records>
QStringList partsOfOneOf(const PropertyTable& table, const Record& record)
{
    QStringList parts;
    ((parts = &table == &Records::table() ? partsOf(static_cast<const Records&>(record)) : parts), ...);
    return parts;
}

} // namespace

bool hasSummary(const PropertyTable& table)
{
    return !summaryOf(table, *table.defaults).isEmpty();
}

QString summaryOf(const PropertyTable& table, const Record& record)
{
    QStringList parts = partsOfOneOf<Ability, Rule, Move, Consideration>(table, record);
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace garrison
