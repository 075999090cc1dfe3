#include "grammar/Destructive.h"

#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin {
namespace {

// The patterns match the text that separatedWords() gives.

// No harmless word holds these, so they count anywhere, as in "bulkdelete".
const std::string destructiveStems =
    "delet|remov|destroy|destruct|purg(?:e|ing)|truncat|expung|obliterat|uninstall"
    "|undeploy|unsubscrib|unpublish|(?:un|de)regist|deactivat|shutdown|overwrit"
    "|lösch|loesch|entfern|zur(?:ü|ue)cksetz|supprim|r[ée]initialis|verwijder"
    "|удал[иеяі]|видал|очист|стереть|сброс|διαγρ[αά]|حذف|מחק|מחיק|हटा"
    "|删除|刪除|移除|清空|清除|重置|削除|消去|삭제|제거|초기화|🗑|❌|✖|✕";

// These count at the start of a word: "wipeAll", but not "swipe".
const std::string destructivePrefixes = "eras(?:e|ing|ure)|wip(?:e|ing)|terminat[ei]|revo[kc]|invalidat|evict|discard"
                                        "|unlink|unassign|unfollow|rmdir|rollback|reboot|restart|teardown|decommission"
                                        "|stornier|verwerfen|k(?:ü|ue)ndig|suppression|effac|d[ée]truire"
                                        "|elimin[ae]|borra(?:r|do)|suprim|destruir|exclu(?:ir|s[ãa]o)|rimuov|svuot"
                                        "|usu(?:ń|n|w)|s?kasuj|odstra[nň]|(?:s|vy|z)ma[zž]|t[öo]r[öo]?l[ée]?s"
                                        "|[sșş]terge|radera|(?:meng)?hapus|kaldır";

// These count as whole words, or run together with a usual neighbour: "drop" and "droptable", but not "dropbox".
const std::string destructiveVerbs =
    "del|rm|drop|kill|clear|clean|cleanup|reset|flush|trash|prune|nuke|shred|ban|cancel|abort|disable|suspend|stop|halt"
    "|revert|restore|leeren|retirer|vider|annuler|quitar|vaciar|cancelar|anular|apagar|limpar|cancella(?:re|zione)?"
    "|annulla|slett?|fjern|poista|sil|xóa|xoá|xoa|ta[_ ]?bort|(?:shut|tear)[_ ]down|roll[_ ]back";
const std::string usualObjects = "all|everything|db|database|tables?|schema|index|data|cache|logs?|history|queue|cart"
                                 "|basket|trash|bin|users?|accounts?|items?|rows?|records?|entry|files?|orders?|posts?"
                                 "|pages?|sessions?|jobs?|password|pwd|config|settings|id";

const std::string harmlessPhrases =
    "drop[_ ](?:down|up|zone|box|off|shadow|cap)|(?:drag|back)[_ ](?:and[_ ]|n[_ ])?drop"
    "|clear[_ ]fix|(?:bus|non|full)[_ ]stop|stop[_ ]words?|[a-z] (?:del|ban|sil) [a-z]";

// With what may close its name, as in "order[id]" and "ids[0]".
const std::string keyField = R"((?i)(?:ids?|key|slug|sku|code|number|user(?:name)?|login|email|path|method|page|ref))"
                             R"((?:\]|%5D)?(?:(?:\[|%5B)\d*(?:\]|%5D))?)";

bool isCapital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool startsWord(std::string_view text, size_t at)
{
    const char before = text[at - 1];
    if (isDigit(before) || isDigit(text[at]))
        return isDigit(before) != isDigit(text[at]);
    const bool lowerFollows = at + 1 < text.size() && isLetter(text[at + 1]) && !isCapital(text[at + 1]);
    return isCapital(text[at]) && ((isLetter(before) && !isCapital(before)) || lowerFollows);
}

// "/a/doRemove-item?x" gives "/a/do_remove item/x/". The words of an identifier are joined by '_', those of a phrase
// by ' ', and all else is '/'.
std::string separatedWords(std::string_view original)
{
    const std::string text = percentDecoded(percentDecoded(original, true), true);
    std::string words = "/";
    bool inWord = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const auto byte = static_cast<unsigned char>(c);
        const bool noBreakSpace = text.compare(i, 2, "\xC2\xA0") == 0;
        if (noBreakSpace || (byte < 0x80 && !isLetter(c) && !isDigit(c))) {
            words += c == '_' ? '_' : c == ' ' || c == '-' || noBreakSpace ? ' ' : '/';
            i += noBreakSpace ? 1U : 0U;
            inWord = false;
            continue;
        }
        if (std::exchange(inWord, true) && startsWord(text, i))
            words += '_';
        const bool isLatin1 = byte >= 0xC0 && (i + 1 == text.size() || !continuesCharacter(text[i + 1]));
        if (isLatin1)
            words += {'\xC3', static_cast<char>(byte - 0x40)};
        else
            words += isCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return words + '/';
}

Pairs parametersAndHeadersOf(const Request& request)
{
    Pairs fields = formFields(std::string(splitOnce(request.target, '?').second) + "&" + request.body);
    fields.insert(fields.end(), request.headers.begin(), request.headers.end());
    return fields;
}

} // namespace

bool readsAsDestructive(std::string_view text)
{
    static const Regex destructive("(?i)" + destructiveStems + R"(|[^\pL](?:)" + destructivePrefixes
                                   + R"()|[^\pL](?:do|bulk|mass|force|hard|factory)?(?:)" + destructiveVerbs
                                   + ")(?:" + usualObjects + R"()?[^\pL]|[^\pL](?:empty|close)[_ ]?(?:my[_ ]|the[_ ])?)"
                                   + "(?:cart|basket|trash|bin|account|folder|table|cache)");
    static const Regex harmless(harmlessPhrases);
    std::string words = separatedWords(text);
    if (!destructive.find(words))
        return false;
    while (const auto phrase = harmless.find(words))
        replaceAll(words, *phrase, std::string{phrase->front(), '~', phrase->back()});
    return destructive.find(words).has_value();
}

bool readsAsDestructive(std::string_view name, std::string_view value)
{
    return readsAsDestructive(name) || readsAsDestructive(value)
        || (overridesMethod(name) && isOverwritingMethod(value));
}

bool readsAsDestructive(const Step& step)
{
    return readsAsDestructive(step, Recipe());
}

bool readsAsDestructive(const Step& step, const Recipe& recipe)
{
    const Request request = *render(step, recipe, {});
    std::string text = request.method + "\n" + request.target + "\n" + request.body;
    for (const auto& [name, value] : request.headers) {
        // A credential is random text, which spells a short word now and then.
        if (!equalsIgnoringCase(name, "Authorization") && !equalsIgnoringCase(name, "Cookie"))
            text.append("\n").append(name).append("\n").append(value);
    }
    return request.method == "MOVE" || readsAsDestructive(text);
}

bool readsAsDestructive(const Recipe& recipe)
{
    const auto namesDestructiveThing = [](const Capture& capture) { return readsAsDestructive(capture.source); };
    return (recipe.steps.size() > 1 && readsAsDestructive(recipe.entry))
        || std::ranges::any_of(recipe.steps, [&](const auto& step) {
               return readsAsDestructive(*step, recipe) || std::ranges::any_of(step->captures, namesDestructiveThing);
           });
}

bool inventsDestruction(const Recipe& recipe)
{
    return std::ranges::any_of(recipe.bindings, &Binding::strays) && readsAsDestructive(recipe);
}

bool overridesMethod(std::string_view name)
{
    static const Regex override(R"((?i)[_$]+(?:http)?[-_]?method|(?:x[-_])?http[-_]?(?:method|verb)|x[-_]method)"
                                R"(|.*method[-_]?override)");
    return override.matchesWhole(name);
}

bool isOverwritingMethod(std::string_view method)
{
    return equalsIgnoringCase(method, "PUT") || equalsIgnoringCase(method, "PATCH")
        || equalsIgnoringCase(method, "PROPPATCH");
}

bool overwrites(const Step& step, const Recipe& recipe)
{
    return isOverwritingMethod(step.method)
        || std::ranges::any_of(parametersAndHeadersOf(*render(step, recipe, {})), [](const auto& field) {
               return isOverwritingMethod(field.second) && contains(lowered(field.first), "method");
           });
}

bool holdsKey(std::string_view body)
{
    static const Regex key(keyField + R"(["'\s]*[=:>])");
    return key.find(body).has_value();
}

bool endsInKey(std::string_view body)
{
    static const Regex key(keyField + R"((?:[\s"'=:>\[]*|=[^&]*|["'\s]*[:>]\s*(?:\[[^\]]*|"[^"]*|[^"',<}\n]*))$)");
    return key.find(body).has_value();
}

bool readsAsChange(std::string_view text)
{
    static const Regex addition(R"([^\pL](?:do)?(?:add|create|insert|save|store|submit|buy|checkout)[^\pL])");
    return readsAsChangeOfWhatExists(text) || addition.find(separatedWords(text));
}

bool readsAsChangeOfWhatExists(std::string_view text)
{
    static const Regex change(R"([^\pL](?:do)?(?:update|set|change|modify|rename)"
                              "|move|copy|toggle|enable|activate|approve|reject|accept|decline|confirm|publish|send"
                              "|resend|invite|pay|vote|like|follow|subscribe|mark|assign|lock|unlock|block"
                              "|close|start|run|exec|execute|trigger|retry|reload|reindex|rebuild|sync|import|install"
                              R"(|deploy|migrate|expire)[^\pL])");
    return readsAsDestructive(text) || change.find(separatedWords(text));
}

} // namespace basquin
