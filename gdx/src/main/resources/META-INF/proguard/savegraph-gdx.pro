# The adapters find these members by name.
-keepclassmembers class com.badlogic.gdx.utils.Object* { protected int place(java.lang.Object); }
-keepclassmembers class com.badlogic.ashley.core.* { <fields>; }
-keepclassmembers class com.badlogic.gdx.utils.Object* { <fields>; }
-dontwarn com.badlogic.ashley.**
