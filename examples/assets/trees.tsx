<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="80" tilecount="14" columns="7" objectalignment="bottom">
 <tileoffset x="0" y="7" />
 <image source="trees.png" width="336" height="160" />
</tileset>
