// Lets the valve hook a few JDK methods and read a JDK package. The bytecode is written on the Java side.
#include "Agent.h"

#include <vector>

namespace {

std::vector<jbyte> copyOf(JNIEnv* jni, jbyteArray array)
{
    const jsize length = jni->GetArrayLength(array);
    std::vector<jbyte> bytes(static_cast<size_t>(length));
    jni->GetByteArrayRegion(array, 0, length, bytes.data());
    return bytes;
}

} // namespace

extern "C" {

JNIEXPORT jclass JNICALL Java_com_basquin_boundary_NativeAgent_defineInBootLoader(JNIEnv* jni, jclass, jbyteArray code)
{
    const auto bytes = copyOf(jni, code);
    return jni->DefineClass(nullptr, nullptr, bytes.data(), static_cast<jsize>(bytes.size()));
}

JNIEXPORT jint JNICALL Java_com_basquin_boundary_NativeAgent_redefine(JNIEnv* jni, jclass, jclass type, jbyteArray code)
{
    const auto bytes = copyOf(jni, code);
    const jvmtiClassDefinition definition{type, static_cast<jint>(bytes.size()),
                                          reinterpret_cast<const unsigned char*>(bytes.data())};
    return static_cast<jint>(basquin::agent::jvmti->RedefineClasses(1, &definition));
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_export(JNIEnv* jni, jclass, jobject from,
                                                                    jstring packageName, jobject to)
{
    if (const char* name = jni->GetStringUTFChars(packageName, nullptr)) {
        basquin::agent::jvmti->AddModuleExports(from, name, to);
        jni->ReleaseStringUTFChars(packageName, name);
    }
}
}
