magic.MagicMod
