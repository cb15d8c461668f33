# Objenesis has code for each platform, and uses only that of the one that it runs on.
-dontwarn org.objenesis.**
