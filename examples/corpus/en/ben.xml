<author lang="en">
	<documents>
		<document><![CDATA[That was never a penalty. Referee had a shocker, mate]]></document>
		<document><![CDATA[Arsenal away at Everton on Saturday, trains from Euston cost a fortune]]></document>
		<document><![CDATA[Quick pint in Manchester after work, then a curry. Cheers lads]]></document>
		<document><![CDATA[My wife reckons the shed is full. There is room for at least one more bike]]></document>
		<document><![CDATA[Bloke on the M25 doing fifty in the middle lane, absolute nightmare]]></document>
		<document><![CDATA[Decent result for England in the cricket, to be fair]]></document>
	</documents>
</author>
