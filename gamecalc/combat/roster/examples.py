"""Invented rosters to start from."""

SKIRMISH = """\
Unit,Cost,Health,Attacks,Skill,Damage,Save
Militia,4,2,1,5+,1,6+
Spearman,7,3,1,4+,2,5+
Archer,8,2,2,4+,1,6+
Berserker,11,3,3,4+,D3,-
Knight,20,5,2,3+,2,3+
Ogre,24,9,2,4+,D3+1,6+
Assassin,14,2,1,2+,2D6,5+
Golem,30,12,1,4+,D6+1,3+
"""
SKIRMISH_RULE = "if d6 >= me.skill and d6 < foe.save then me.damage else 0"

MONSTERS = """\
Monster,XP,HP,AC,Attacks,Bonus,Damage
Cave Rat,15,6,12,1,+3,d4+1
Bog Imp,25,9,14,1,+4,d6+2
Bone Guard,50,16,15,1,+4,d8+2
Marsh Wolf,45,22,13,2,+4,d6+1
Hill Brute,110,45,12,1,+6,2d8+4
Iron Warden,120,38,19,2,+5,d8+3
"""

CARDS = """\
Card,Mana,Life,Damage,Armor
Page,1,2,2,0
Shieldmaiden,3,5,2,1
Duelist,3,3,5,0
War Hound,3,3,3,0
Stone Ward,4,6,2,2
Drake,5,7,6,1
"""
