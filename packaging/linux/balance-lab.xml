<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-balance-lab-game">
    <comment>Balance Lab game</comment>
    <comment xml:lang="zh_CN">天平实验室游戏记录</comment>
    <sub-class-of type="application/json"/>
    <icon name="balance-lab"/>
    <glob pattern="*.balance"/>
  </mime-type>
  <mime-type type="application/x-balance-lab-set">
    <comment>Balance Lab homework</comment>
    <comment xml:lang="zh_CN">天平实验室作业</comment>
    <sub-class-of type="text/plain"/>
    <icon name="balance-lab"/>
    <glob pattern="*.balanceset"/>
  </mime-type>
</mime-info>
