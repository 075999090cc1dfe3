// Hands the classes that may need hooks to the valve's weaver, as they load or once more. The bytecode is written on
// the Java side; this only spares it the thousands of classes that mention none of its symbols.
#include "Agent.h"

#include <array>
#include <atomic>
#include <span>
#include <string_view>
#include <vector>

namespace basquin::agent {
namespace {

using Bytes = std::span<const unsigned char>;

struct Weaver {
    jclass type = nullptr;
    jmethodID transform = nullptr;
    std::vector<std::string> names; // of the classes that it wants
    std::vector<std::string> symbols; // it also wants any class outside the JDK that mentions one
};

// Each is kept for good, since another thread may be loading a class with the last.
std::atomic<const Weaver*> weaver = nullptr;
thread_local bool weaving = false;

size_t shortAt(Bytes bytes, size_t place)
{
    return static_cast<size_t>(bytes[place] << 8U) | bytes[place + 1];
}

// A bit for each symbol that is among the constant pool's texts.
jlong symbolsIn(Bytes pool, size_t count, const std::vector<std::string>& symbols)
{
    // By tag, the size of a constant; a text has its own on top, and the numbers of 8 bytes count as two.
    constexpr std::array<size_t, 21> sizes{0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
    uint64_t found = 0;
    for (size_t index = 1, place = 0; index < count && place + 3 <= pool.size(); ++index) {
        const unsigned tag = pool[place];
        const size_t length = tag == 1 ? shortAt(pool, place + 1) : 0;
        if (tag >= sizes.size() || sizes.at(tag) == 0 || place + 3 + length > pool.size())
            break;
        const std::string_view text(reinterpret_cast<const char*>(pool.data() + place + 3), length);
        for (size_t i = 0; i < symbols.size(); ++i)
            found |= text == symbols[i] ? uint64_t{1} << i : 0;
        place += sizes.at(tag) + length;
        index += sizes.at(tag) == 9 ? 1U : 0U;
    }
    return static_cast<jlong>(found);
}

bool isSearched(std::string_view name, jobject loader)
{
    return loader && !name.starts_with("com/basquin/");
}

// A name that ends in '$' stands for its nested classes, and one that ends in '*' for any searched one that starts so.
bool isNamed(std::string_view name, jobject loader, const std::vector<std::string>& names)
{
    for (const std::string_view wanted : names) {
        if (name == wanted || (wanted.ends_with('$') && name.starts_with(wanted))
            || (wanted.ends_with('*') && name.starts_with(wanted.substr(0, wanted.size() - 1))
                && isSearched(name, loader)))
            return true;
    }
    return false;
}

bool isWanted(JNIEnv* jni, jclass type, const Weaver& wanted)
{
    char* signature = nullptr;
    jvmti->GetClassSignature(type, &signature, nullptr);
    const std::string text = take(signature);
    jboolean modifiable = JNI_FALSE;
    jvmti->IsModifiableClass(type, &modifiable);
    if (!modifiable || text.size() < 3)
        return false;
    const auto name = std::string_view(text).substr(1, text.size() - 2);
    jobject loader = nullptr;
    jvmti->GetClassLoader(type, &loader);
    jint count = 0;
    jint length = 0;
    unsigned char* pool = nullptr;
    const bool found = isNamed(name, loader, wanted.names)
        || (!wanted.symbols.empty() && isSearched(name, loader)
            && jvmti->GetConstantPool(type, &count, &length, &pool) == JVMTI_ERROR_NONE
            && symbolsIn({pool, static_cast<size_t>(length)}, static_cast<size_t>(count), wanted.symbols) != 0);
    jvmti->Deallocate(pool);
    jni->DeleteLocalRef(loader);
    return found;
}

std::vector<std::string> stringsOf(JNIEnv* jni, jobjectArray array)
{
    std::vector<std::string> strings;
    for (jsize i = 0; i < jni->GetArrayLength(array); ++i) {
        auto* string = static_cast<jstring>(jni->GetObjectArrayElement(array, i));
        const char* text = jni->GetStringUTFChars(string, nullptr);
        strings.emplace_back(text);
        jni->ReleaseStringUTFChars(string, text);
        jni->DeleteLocalRef(string);
    }
    return strings;
}

} // namespace

void JNICALL onClassFile(jvmtiEnv*, JNIEnv* jni, jclass, jobject loader, const char* name, jobject, jint length,
                         const unsigned char* code, jint* newLength, unsigned char** newCode)
{
    constexpr size_t poolStart = 10;
    const Weaver* current = weaver;
    const Bytes bytes(code, static_cast<size_t>(length));
    if (!name || weaving || bytes.size() < poolStart)
        return;
    const jlong symbols =
        isSearched(name, loader) ? symbolsIn(bytes.subspan(poolStart), shortAt(bytes, 8), current->symbols) : 0;
    if (symbols == 0 && !isNamed(name, loader, current->names))
        return;
    weaving = true;
    if (jbyteArray given = jni->NewByteArray(length)) {
        jni->SetByteArrayRegion(given, 0, length, reinterpret_cast<const jbyte*>(code));
        auto* woven =
            static_cast<jbyteArray>(jni->CallStaticObjectMethod(current->type, current->transform, given, symbols));
        if (!jni->ExceptionCheck() && woven
            && jvmti->Allocate(jni->GetArrayLength(woven), newCode) == JVMTI_ERROR_NONE) {
            *newLength = jni->GetArrayLength(woven);
            jni->GetByteArrayRegion(woven, 0, *newLength, reinterpret_cast<jbyte*>(*newCode));
        }
    }
    jni->ExceptionClear();
    weaving = false;
}

} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

JNIEXPORT jclass JNICALL Java_com_basquin_weave_Weaver_defineInBootLoader(JNIEnv* jni, jclass, jbyteArray code)
{
    std::vector<jbyte> bytes(static_cast<size_t>(jni->GetArrayLength(code)));
    jni->GetByteArrayRegion(code, 0, static_cast<jsize>(bytes.size()), bytes.data());
    return jni->DefineClass(nullptr, nullptr, bytes.data(), static_cast<jsize>(bytes.size()));
}

JNIEXPORT void JNICALL Java_com_basquin_weave_Weaver_offerAsTheyLoad(JNIEnv* jni, jclass type, jobjectArray names,
                                                                     jobjectArray symbols)
{
    weaver =
        new Weaver{static_cast<jclass>(jni->NewGlobalRef(type)), jni->GetStaticMethodID(type, "transform", "([BJ)[B"),
                   stringsOf(jni, names), stringsOf(jni, symbols)};
    jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
}

JNIEXPORT jobjectArray JNICALL Java_com_basquin_weave_Weaver_loadedAmong(JNIEnv* jni, jclass, jobjectArray names,
                                                                         jobjectArray symbols)
{
    const Weaver wanted{nullptr, nullptr, stringsOf(jni, names), stringsOf(jni, symbols)};
    jint count = 0;
    jclass* classes = nullptr;
    jvmti->GetLoadedClasses(&count, &classes);
    jni->EnsureLocalCapacity(count + 64);
    std::vector<jclass> found;
    for (jclass type : std::span(classes, static_cast<size_t>(count))) {
        if (isWanted(jni, type, wanted))
            found.push_back(type);
    }
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(classes));
    jobjectArray result =
        jni->NewObjectArray(static_cast<jsize>(found.size()), jni->FindClass("java/lang/Class"), nullptr);
    for (size_t i = 0; result && i < found.size(); ++i)
        jni->SetObjectArrayElement(result, static_cast<jsize>(i), found[i]);
    return result;
}

JNIEXPORT jint JNICALL Java_com_basquin_weave_Weaver_retransform(JNIEnv* jni, jclass, jobjectArray array)
{
    std::vector<jclass> classes(static_cast<size_t>(jni->GetArrayLength(array)));
    for (size_t i = 0; i < classes.size(); ++i) {
        jobject type = jni->GetObjectArrayElement(array, static_cast<jsize>(i));
        classes[i] = static_cast<jclass>(jni->NewGlobalRef(type));
        jni->DeleteLocalRef(type);
    }
    const jvmtiError error = classes.empty()
        ? JVMTI_ERROR_NONE
        : jvmti->RetransformClasses(static_cast<jint>(classes.size()), classes.data());
    for (jclass type : classes)
        jni->DeleteGlobalRef(type);
    return static_cast<jint>(error);
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_export(JNIEnv* jni, jclass, jobject from,
                                                                    jstring packageName, jobject to, jboolean open)
{
    if (const char* name = jni->GetStringUTFChars(packageName, nullptr)) {
        open ? jvmti->AddModuleOpens(from, name, to) : jvmti->AddModuleExports(from, name, to);
        jni->ReleaseStringUTFChars(packageName, name);
    }
}
}
