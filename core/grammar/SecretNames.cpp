#include "grammar/SecretNames.h"

#include "common/Regex.h"

namespace basquin {

bool namesPassword(std::string_view name)
{
    static const Regex password(R"((?i:pass(?:word|wd|wort|phrase|code)|pwd|kennwort|contrase|mot_?de_?passe))"
                                R"(|(?:^|[^A-Za-z])(?i:pass|pw|senha)(?:$|[^a-z])|[a-z]Pass(?:$|[^a-z]))");
    return password.find(name).has_value();
}

bool namesCredential(std::string_view name)
{
    static const Regex credential(
        R"((?i)secret|credential|authori[sz]ation|(?:api|access|private|subscription)[-_]?key)"
        R"(|(?:access|refresh|auth|api|id|private|session)[-_]?token|sess(?:ion)?[-_]?id)"
        R"(|(?:^|[^a-z])(?:auth|jwt|t?otp|pin|cv[cv])(?:$|[^a-z]))");
    return namesPassword(name) || credential.find(name);
}

bool namesToken(std::string_view name)
{
    static const Regex token(R"((?i)token|[cx]srf|nonce|crumb|viewstate|ticket|signature|session)"
                             R"(|^(?:salt|sig|sid|key|execution)$)");
    return token.find(name).has_value();
}

} // namespace basquin
